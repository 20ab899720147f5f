#include "ui/asking/earlier_answers.h"

#include <ranges>

#include <QtConcurrentRun>

#include "ui/when_done.h"

namespace radask::ui {

EarlierAnswers::EarlierAnswers(Assistant& assistant, SharedStack stack, QObject* parent)
    : QObject(parent), assistant_(assistant), stack_(std::move(stack)) {
  visit(0);
}

void EarlierAnswers::visit(int slice) {
  if (slice == stack_->size()) return;
  // The viewer reports an unreadable file when it comes to it.
  const auto skip = [this, slice](const QString& /*cause*/) { visit(slice + 1); };
  const auto lookUp = [this, slice, skip](const PictureName& name) {
    if (name.fileHash == fileHash_) return report(slice, name);
    whenDone(
        assistant_.history(name.fileHash), this,
        [this, slice, name](std::vector<Answer> answers) {
          fileHash_ = name.fileHash;
          answersOfFile_ = std::move(answers);
          report(slice, name);
        },
        skip);
  };
  whenDone(QtConcurrent::run([stack = stack_, slice] { return stack->name(slice); }), this, lookUp, skip);
}

void EarlierAnswers::report(int slice, const PictureName& name) {
  constexpr std::ptrdiff_t mostRecalled = 50;  // each becomes a card
  auto answers = answersOfFile_ | std::views::filter([&](const Answer& answer) {
                   return answer.picture.frame == name.frame && answer.picture.reformat == name.reformat;
                 });
  const auto older = std::max<std::ptrdiff_t>(std::ranges::distance(answers) - mostRecalled, 0);
  for (const Answer& answer : answers | std::views::drop(older)) Q_EMIT found(slice, answer);
  visit(slice + 1);
}

}  // namespace radask::ui
