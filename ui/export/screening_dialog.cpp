#include "ui/export/screening_dialog.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>

#include "app/asking/answer_log.h"
#include "app/datasets/question.h"
#include "app/export/figure/figure.h"
#include "ui/export/mask_canvas.h"
#include "ui/studies/change_workspace.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

QString standingOf(const ScreenedPicture& picture) {
  if (picture.isHeld())
    return ScreeningDialog::tr("Held back, because %1.").arg(textRiskNames(*picture.risk));
  return picture.masks ? ScreeningDialog::tr("You have released it.")
                       : ScreeningDialog::tr("Nothing suggests burned-in text, so it is exported as it is.");
}

}  // namespace

ScreeningDialog::ScreeningDialog(QWidget* parent, QString workspaceFolder,
                                 std::vector<ScreenedPicture> pictures, std::optional<Picture> pixels)
    : QDialog(parent),
      workspaceFolder_(std::move(workspaceFolder)),
      pictures_(std::move(pictures)),
      heading_(plainLabel({}, "heading")),
      failure_(plainLabel({}, "error")),
      canvas_(new MaskCanvas) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(tr("Burned-in text"));
  resize(parent->window()->size() * 0.9);
  auto* buttons = new QHBoxLayout;
  const auto addButton = [&](const QString& text, const QKeySequence& key, const std::function<void()>& run) {
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    button->setFocusPolicy(Qt::TabFocus);
    button->setShortcut(key);
    button->setToolTip(key.toString(QKeySequence::NativeText));
    connect(button, &QPushButton::clicked, this, run);
    buttons->addWidget(button);
    return button;
  };
  back_ = addButton(tr("Back"), Qt::Key_Left, [this] { goTo(place_ - 1); });
  skip_ = addButton(tr("Skip"), Qt::Key_Right, [this] { goTo(place_ + 1); });
  unmask_ = addButton(tr("Remove last mask"), Qt::Key_Delete, [this] { canvas_->removeLast(); });
  hold_ = addButton(tr("Undo the release"), {}, [this] { hold(); });
  buttons->addStretch();
  addButton(tr("Close"), {}, [this] { reject(); });
  release_ = addButton({}, {}, [this] { release(); });
  release_->setProperty("role", "primary");
  release_->setDefault(true);

  auto* layout = new QVBoxLayout(this);
  layout->addWidget(heading_);
  layout->addWidget(
      plainLabel(tr("Drag over each name, ID or date. What you cover is black in every export; your "
                    "file and the model's picture stay as they are."),
                 "muted"));
  layout->addWidget(canvas_, 1);
  layout->addWidget(failure_);
  layout->addLayout(buttons);
  for (auto* button : {back_, skip_}) button->setVisible(pictures_.size() > 1);
  canvas_->setFocus();
  connect(canvas_, &MaskCanvas::masksChanged, this, &ScreeningDialog::reflect);
  pixels ? display(std::move(*pixels)) : goTo(0);
}

void ScreeningDialog::goTo(std::size_t place) {
  place_ = place;
  pixels_.reset();
  canvas_->setPicture({}, {});
  const auto load = [hash = pictures_[place].hash](Workspace& workspace) {
    return PictureRequest{AnswerLog(workspace).picturePath(hash)}.render().picture;
  };
  waiting_ = std::make_unique<QObject>();
  whenDone(inWorkspace(workspaceFolder_, load), waiting_.get(),
           std::bind_front(&ScreeningDialog::display, this), std::bind_front(&ScreeningDialog::report, this));
}

void ScreeningDialog::display(Picture pixels) {
  pixels_ = std::move(pixels);
  canvas_->setPicture(viewOf(*pixels_).copy(), pictures_[place_].masks.value_or(Masks()));
}

void ScreeningDialog::release() {
  const auto write = [name = pictures_[place_].name, pixels = *pixels_, masks = canvas_->masks()](
                         Workspace& workspace) { Screening(workspace).release(name, pixels, masks); };
  const auto goOn = [this, masks = canvas_->masks()] {
    pictures_[place_].masks = masks;
    place_ + 1 == pictures_.size() ? accept() : goTo(place_ + 1);
  };
  release_->setEnabled(false);
  waiting_ = std::make_unique<QObject>();
  changeWorkspace(workspaceFolder_, write, waiting_.get(), goOn,
                  std::bind_front(&ScreeningDialog::report, this));
}

void ScreeningDialog::hold() {
  const auto write = [hash = pictures_[place_].hash](Workspace& workspace) {
    PrivacyStore(workspace).forgetRelease(hash);
  };
  const auto showAgain = [this, place = place_] {
    pictures_[place].masks.reset();
    goTo(place);
  };
  changeWorkspace(workspaceFolder_, write, this, showAgain, std::bind_front(&ScreeningDialog::report, this));
}

void ScreeningDialog::reflect() {
  const ScreenedPicture& picture = pictures_[place_];
  const auto count =
      pictures_.size() > 1 ? tr("Picture %1 of %2.").arg(place_ + 1).arg(pictures_.size()) : QString();
  heading_->setText(joined({count, standingOf(picture)}, " "));
  failure_->hide();
  back_->setEnabled(place_ > 0);
  skip_->setEnabled(place_ + 1 < pictures_.size());
  unmask_->setEnabled(!canvas_->masks().isEmpty());
  hold_->setVisible(picture.masks.has_value());
  release_->setEnabled(pixels_.has_value());
  release_->setText(canvas_->masks().isEmpty() ? tr("It shows no identity") : tr("Mask and release"));
}

void ScreeningDialog::report(const QString& cause) {
  reflect();
  failure_->setText(cause);
  failure_->show();
}

/// A key that is held down must not release pictures that nobody has looked at.
void ScreeningDialog::keyPressEvent(QKeyEvent* event) {
  if (!event->isAutoRepeat()) QDialog::keyPressEvent(event);
}

}  // namespace radask::ui
