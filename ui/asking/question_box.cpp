#include "ui/asking/question_box.h"

#include <array>

#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>

#include "app/datasets/classes.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

// Not translated: these go to the model. None is about disease, because the starter model calls most normal
// chest films abnormal.
constexpr std::array suggestions{"Which organ is shown?", "What modality is this?", "Which plane is this?",
                                 "Which body part is this?"};

}  // namespace

QuestionBox::QuestionBox()
    : input_(new QLineEdit), refusal_(plainLabel({}, "error")), chips_(new QGridLayout) {
  input_->setObjectName("question");
  input_->setAccessibleName(tr("Question"));
  auto* ask = new QPushButton(tr("Ask"));
  ask->setProperty("role", "primary");
  ask->setFocusPolicy(Qt::NoFocus);

  auto* inputRow = new QHBoxLayout;
  inputRow->addWidget(input_);
  inputRow->addWidget(ask);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addLayout(inputRow);
  layout->addWidget(refusal_);
  layout->addLayout(chips_);
  setPurpose(Purpose::Answering);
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

void QuestionBox::setPurpose(Purpose purpose) {
  const std::array hints{tr("Ask about this image (Ctrl+L)"), tr("Type the image's caption (Ctrl+L)"),
                         tr("This classifier reads no questions")};
  input_->setPlaceholderText(hints.at(static_cast<std::size_t>(purpose)));
  QStringList offered;
  if (purpose == Purpose::Answering) offered = {suggestions.begin(), suggestions.end()};
  if (purpose == Purpose::Labelling) offered = {labellingQuestion};
  while (chips_->count() > 0) delete chips_->itemAt(0)->widget();
  for (const auto& suggestion : offered) {
    auto* chip = new QPushButton(suggestion);
    chip->setProperty("role", "chip");
    chip->setFocusPolicy(Qt::TabFocus);
    connect(chip, &QPushButton::clicked, this, [this, suggestion] { submit(suggestion); });
    chips_->addWidget(chip, chips_->count() / 2, chips_->count() % 2);
  }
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
