#include "ui/read/welcome.h"

#include <QAction>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>
#include <QtConcurrentRun>

#include "app/models/resources.h"
#include "app/paths.h"
#include "app/studies/thumbnail.h"
#include "ui/when_done.h"
#include "ui/widgets/picture_image.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

constexpr int sampleSide = 116;

QLabel* centred(const QString& text, const char* role) {
  auto* label = plainLabel(text, role);
  label->setAlignment(Qt::AlignHCenter);
  return label;
}

QLayout* centredRow(const QWidgetList& widgets) {
  auto* row = new QHBoxLayout;
  row->addStretch();
  for (auto* widget : widgets) row->addWidget(widget);
  row->addStretch();
  return row;
}

}  // namespace

Welcome::Welcome(const QList<QAction*>& waysIn) {
  setObjectName("welcome");
  QWidgetList buttons;
  for (auto* action : waysIn) {
    auto* button = new QPushButton(action->text());
    button->setProperty("role", buttons.isEmpty() ? "primary" : "");
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    buttons << button;
  }

  auto* layout = new QVBoxLayout(this);
  layout->setSpacing(12);
  layout->addStretch(2);
  layout->addWidget(centred(tr("Open an image and ask about it"), "title"));
  layout->addWidget(centred(tr("A model answers, and a heat map shows what its answer rests on.\n"
                               "It runs on this computer: no image or question leaves it."),
                            "muted"));
  layout->addSpacing(8);
  layout->addLayout(centredRow(buttons));
  layout->addWidget(centred(tr("or drop files, folders and zips here: DICOM, PNG, JPEG, TIFF"), "muted"));
  layout->addSpacing(32);
  layout->addWidget(centred(tr("Try a sample"), "heading"));
  layout->addLayout(centredRow({sampleButton(tr("Abdomen MR"), "examples_overlay.dcm"),
                                sampleButton(tr("Head CT"), "J2K_pixelrep_mismatch.dcm"),
                                sampleButton(tr("Spine CT"), "CT_small.dcm"),
                                sampleButton(tr("Heart US, cine"), "examples_ybr_color.dcm")}));
  layout->addWidget(centred(tr("Samples from the pydicom package"), "caption"));
  layout->addStretch(3);
}

QWidget* Welcome::sampleButton(const QString& title, const QString& fileName) {
  const QString path = fromPath(resourcePath(toPath("samples/" + fileName)));
  auto* button = new QToolButton;
  button->setText(title);
  button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
  button->setIconSize({sampleSide, sampleSide});
  button->setCursor(Qt::PointingHandCursor);
  connect(button, &QToolButton::clicked, this, [this, path] { Q_EMIT sampleChosen(path); });
  whenDone(
      QtConcurrent::run([path] { return squareImage(thumbnail(path, 2 * sampleSide)); }), button,
      [button](const QImage& image) { button->setIcon(QPixmap::fromImage(image)); },
      [button](const QString& cause) {
        button->setEnabled(false);
        button->setToolTip(plainToolTip(cause));
      });
  return button;
}

}  // namespace radask::ui
