#include "ui/asking/question_box.h"

#include <array>

#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>

#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

// Not translated: these go to the model. None is about disease, because the starter model calls most normal
// chest films abnormal.
constexpr std::array suggestions{"Which organ is shown?", "What modality is this?", "Which plane is this?",
                                 "Which body part is this?"};

}  // namespace

QuestionBox::QuestionBox() : input_(new QLineEdit), refusal_(plainLabel({}, "error")) {
  input_->setObjectName("question");
  input_->setAccessibleName(tr("Question"));
  input_->setPlaceholderText(tr("Ask about this image (Ctrl+L)"));
  auto* ask = new QPushButton(tr("Ask"));
  ask->setProperty("role", "primary");
  ask->setFocusPolicy(Qt::NoFocus);

  auto* inputRow = new QHBoxLayout;
  inputRow->addWidget(input_);
  inputRow->addWidget(ask);
  auto* chips = new QGridLayout;
  for (const QString suggestion : suggestions) {
    auto* chip = new QPushButton(suggestion);
    chip->setProperty("role", "chip");
    chip->setFocusPolicy(Qt::TabFocus);
    connect(chip, &QPushButton::clicked, this, [this, suggestion] { submit(suggestion); });
    chips->addWidget(chip, chips->count() / 2, chips->count() % 2);
  }
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addLayout(inputRow);
  layout->addWidget(refusal_);
  layout->addLayout(chips);
  refusal_->hide();

  connect(input_, &QLineEdit::textEdited, refusal_, &QWidget::hide);
  connect(input_, &QLineEdit::returnPressed, ask, &QPushButton::click);
  connect(ask, &QPushButton::clicked, this, [this] {
    if (submit(input_->text().trimmed())) input_->clear();
  });
}

void QuestionBox::setHasImage(bool hasImage) {
  if (std::exchange(hasImage_, hasImage) != hasImage) refusal_->hide();
}

void QuestionBox::startTyping() {
  input_->setFocus();
  input_->selectAll();
}

bool QuestionBox::submit(const QString& question) {
  const bool accepted = hasImage_ && !question.isEmpty();
  refusal_->setText(hasImage_ ? tr("Type a question first, or pick one below.") : tr("Open an image first."));
  refusal_->setVisible(!accepted);
  if (accepted) Q_EMIT asked(question);
  return accepted;
}

}  // namespace radask::ui
