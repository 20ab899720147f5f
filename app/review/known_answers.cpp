#include "app/review/known_answers.h"

#include "app/datasets/scoring.h"
#include "app/models/model_store.h"
#include "app/review/meaning.h"
#include "app/review/review_store.h"

namespace radask {

std::vector<ConfirmedAnswer> confirmedAnswers(Workspace& workspace, const QString& fileHash, int frame) {
  std::vector<ConfirmedAnswer> answers;
  const auto add = [&](const ReviewedCase& reviewed) {
    const Case& subject = reviewed.subject;
    const Verdict* verdict = reviewed.standing();
    const auto answer = verdict != nullptr ? rightAnswerOf(subject, verdict->opinion) : QString();
    if (answer.isEmpty()) return;
    std::erase_if(answers, [&](const ConfirmedAnswer& earlier) {
      return answerKey(earlier.question) == answerKey(subject.question);
    });
    answers.push_back({subject.question, plainly(subject, answer)});
  };
  ReviewStore(workspace).visitFrame(add, fileHash, frame);
  return answers;
}

QStringList answersToOffer(Workspace& workspace) {
  auto answers = ReviewStore(workspace).rightAnswers();
  for (const auto& known : ModelFolder::read(ModelStore(workspace).locate({})).answers) {
    answers << QString::fromStdString(known.label);
  }
  QSet<QString> seen;
  answers.removeIf([&](const QString& answer) {
    const auto before = seen.size();
    return (seen << answerKey(answer)).size() == before;
  });
  return answers;
}

}  // namespace radask
