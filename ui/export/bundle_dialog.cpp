#include "ui/export/bundle_dialog.h"

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QStyle>

#include "ui/export/screening_dialog.h"
#include "ui/review/review_context.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

QString newBundleIn(const QDir& parent) {
  return parent.filePath("radask-bundle-" + QDateTime::currentDateTime().toString("yyyy-MM-dd-HHmmss"));
}

QHBoxLayout* besideButton(QWidget* widget, QPushButton* button) {
  button->setAutoDefault(false);
  auto* row = new QHBoxLayout;
  row->addWidget(widget, 1);
  row->addWidget(button, 0, Qt::AlignTop);
  return row;
}

}  // namespace

BundleDialog::BundleDialog(QWidget* parent, const ReviewContext& context, const Filter& filter)
    : TaskDialog(parent, context.workspace(), tr("Export a research bundle"), tr("Export")),
      workspace_(context.workspace()),
      options_{.filter = filter, .settings = {.runtime = context.runtime()}},
      folder_(new QLineEdit(newBundleIn(QDir::home()))),
      standing_(plainLabel()),
      look_(new QPushButton(tr("Look at them…"))) {
  form().addRow(
      plainLabel(tr("Tables, pictures and a PDF report, without patients' names, IDs, dates or paths. "
                    "Another radask can train on the bundle, and merge its verdicts."),
                 "muted"));
  form().addRow(tr("Folder"), folderRow());
  form().addRow(tr("From"),
                plainLabel(filter.empty() ? tr("all answers and verdicts")
                                          : describe(filter) + tr(" (as filtered under Analysis)")));
  const auto addChoice = [this](const QString& label, const QString& text, bool BundleOptions::* option) {
    auto* box = new QCheckBox(text);
    box->setChecked(options_.*option);
    connect(box, &QCheckBox::toggled, this, [this, option](bool on) { options_.*option = on; });
    form().addRow(label, box);
  };
  addChoice(tr("With"), tr("Heat maps, which take the longest"), &BundleOptions::withOverlays);
  addChoice({}, tr("De-identified copies of the DICOM files"), &BundleOptions::withDicom);
  addChoice({}, tr("Each answer as a DICOM Secondary Capture"), &BundleOptions::withCaptures);
  form().addRow(screeningRow());
  connect(this, &TaskDialog::submitted, this, &BundleDialog::write);
  folder_->setFocus();
  screenPictures();
}

QLayout* BundleDialog::folderRow() {
  folder_->setObjectName("bundleFolder");
  folder_->setAccessibleName(tr("Folder"));
  auto* choose = new QPushButton(tr("Choose…"));
  connect(choose, &QPushButton::clicked, this, [this] {
    choosePaths(this, tr("Where the bundle's folder goes"), QFileDialog::Directory,
                [this](const QStringList& paths) { folder_->setText(newBundleIn(paths.front())); });
  });
  return besideButton(folder_, choose);
}

QLayout* BundleDialog::screeningRow() {
  standing_->setMinimumHeight(2 * fontMetrics().lineSpacing());
  connect(look_, &QPushButton::clicked, this, [this] {
    auto* dialog = new ScreeningDialog(this, workspace_, pictures_);
    dialog->resize(parentWidget()->window()->size() * 0.9);
    connect(dialog, &QDialog::finished, this, &BundleDialog::screenPictures);
    dialog->open();
  });
  return besideButton(standing_, look_);
}

void BundleDialog::screenPictures() {
  standing_->setText(tr("Checking which pictures may have burned-in text…"));
  look_->setEnabled(false);
  const auto screen = [filter = options_.filter](Workspace& workspace) {
    return Selection::of(workspace, filter, [](const QString&, double) {}).distinctPictures();
  };
  screening_ = std::make_unique<QObject>();
  whenDone(inWorkspace(workspace_, screen), screening_.get(),
           std::bind_front(&BundleDialog::showPictures, this),
           [this](const QString& cause) { standing_->setText(cause); });
}

void BundleDialog::showPictures(std::vector<ScreenedPicture> pictures) {
  const auto held = std::ranges::count_if(pictures, &ScreenedPicture::isHeld);
  const auto all = counted(std::ssize(pictures), tr("picture"), tr("pictures"));
  if (pictures.empty()) {
    standing_->setText(tr("There is nothing to export yet. Ask a question or import verdicts first."));
  } else if (held == 0) {
    standing_->setText(tr("Of %1, none is held back for burned-in text.").arg(all));
  } else {
    standing_->setText(tr("Of %1, %2 may have burned-in text, and will be left out unless you look first.")
                           .arg(all)
                           .arg(held));
    pictures.resize(held);
  }
  standing_->setProperty("role", held > 0 ? "warning" : "muted");
  style()->polish(standing_);
  pictures_ = std::move(pictures);
  look_->setEnabled(!pictures_.empty());
}

void BundleDialog::write() {
  const auto folder = folder_->text().trimmed();
  run(
      [folder, options = options_](Workspace& workspace, const TaskProgress& progress) {
        return writeBundle(workspace, folder, options, progress);
      },
      [parent = parentWidget(), folder](const BundleSummary& summary) {
        inform(parent, tr("Wrote %1.\n\n%2").arg(folder, summary.text()));
      });
}

}  // namespace radask::ui
