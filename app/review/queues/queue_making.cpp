#include "app/review/queues/queue_making.h"

#include <random>

#include "app/asking/answer_log.h"
#include "app/asking/answerer.h"
#include "app/asking/equivalence.h"
#include "app/review/case_making.h"
#include "app/review/meaning.h"
#include "app/review/review_store.h"
#include "app/worked_ahead.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask {
namespace {

/// A question on its way to being a case.
struct Draft {
  Question question;
  Answer answer;
  Answer otherAnswer;

  [[nodiscard]] bool wasAsked() const { return answer.id != 0; }
};

/// Higher comes first. Different answers come before equal ones, the more so the surer both models are.
double urgencyOf(const Draft& draft, Picking order) {
  const Candidate& best = draft.answer.candidates.front();
  if (order == Picking::LeastConfident) return -best.confidence;
  const Candidate& other = draft.otherAnswer.candidates.front();
  return meaningKey(best.answer) == meaningKey(other.answer) || saysTheSame(best.answer, other.answer)
             ? std::abs(best.confidence - other.confidence)
             : 1 + best.confidence * other.confidence;
}

class QueueMaker {
 public:
  QueueMaker(Workspace& workspace, const QueuePlan& plan, const QueueWatcher& watcher)
      : workspace_(workspace), plan_(plan), watcher_(watcher) {}

  MadeQueue run() {
    const bool wereAsked = std::holds_alternative<AskedQuestions>(plan_.source);
    wereAsked ? recall() : gather();
    if (plan_.order == Picking::Random) {
      std::ranges::shuffle(drafts_, std::mt19937(plan_.seed.value_or(std::random_device()())));
      drafts_.resize(std::min<std::size_t>(drafts_.size(), plan_.mostCases));
    }
    if (!wereAsked) answerWith(plan_.model, &Draft::answer);
    if (plan_.order == Picking::Disagreement) answerWith(plan_.otherModel, &Draft::otherAnswer);
    if (plan_.order == Picking::Disagreement || plan_.order == Picking::LeastConfident) rank();
    store(firstCases());
    return made_;
  }

 private:
  struct Kept {
    Case subject;
    QString otherAnswer;
  };

  /// A question that was asked again counts once.
  void recall() {
    QSet<QString> seen;
    for (auto& answer : AnswerLog(workspace_).answers()) {
      const auto key =
          QStringList{answer.picture.path, answer.pictureHash, answer.question, answer.model}.join('\n');
      if (seen.contains(key)) continue;
      seen << key;
      const PictureRequest kept = keptPicture(workspace_, {.pictureHash = answer.pictureHash});
      drafts_.push_back({{kept, answer.question}, std::move(answer)});
    }
    if (drafts_.empty()) throw Error("No questions have been asked yet. Ask some, or choose another source.");
  }

  void gather() {
    auto [questions, split] = questionsOf(workspace_, plan_.source);
    split_ = split;
    for (auto& question : questions) drafts_.push_back({std::move(question)});
  }

  void answerWith(const QString& model, Answer Draft::* result) {
    const auto downloading = [&](const QString& what, std::int64_t done, std::int64_t total) {
      watcher_("Downloading " + what,
               static_cast<double>(done) / static_cast<double>(std::max<std::int64_t>(total, 1)));
      return true;
    };
    Answerer answerer(ModelStore(workspace_).open(model, downloading), settle(plan_.runtime));
    std::vector<Question> questions;
    questions.reserve(drafts_.size());
    for (const Draft& draft : drafts_) questions.push_back(draft.question);
    double done = 0;
    const auto renderingOf = [&](const auto& group) { return questions[group.front()].picture.render(); };
    for (const auto& [group, rendered] : workedAhead(groupByPicture(questions), renderingOf)) {
      watcher_("Asking " + answerer.model().name, done / static_cast<double>(questions.size()));
      done += static_cast<double>(group.size());
      const Draft& first = drafts_[group.front()];
      try {
        auto rendering = rendered.get();
        if (first.wasAsked()) rendering.sides = pictureOf(first).layout;
        for (const auto index : group)
          drafts_[index].*result = answerer.ask(rendering, questions[index].text).answer;
      } catch (const Error& error) {
        made_.failures[first.question.picture.path] = error.what();
      }
    }
    std::erase_if(drafts_, [&](const Draft& draft) { return (draft.*result).candidates.empty(); });
  }

  void rank() {
    std::multimap<double, Draft, std::greater<>> ranked;
    for (Draft& draft : drafts_) {
      const double urgency = urgencyOf(draft, plan_.order);
      ranked.emplace(urgency, std::move(draft));
    }
    drafts_.clear();
    for (auto& [urgency, draft] : ranked) drafts_.push_back(std::move(draft));
  }

  const Case& pictureOf(const Draft& draft) {
    const std::pair key(draft.question.picture, draft.answer.picture.path);
    if (!pictures_.contains(key)) {
      pictures_[key] =
          draft.wasAsked() ? caseAbout(draft.answer) : caseAbout(workspace_, draft.question.picture.render());
    }
    return pictures_[key];
  }

  std::vector<Kept> firstCases() {
    const ReviewStore reviews(workspace_);
    std::vector<Kept> cases;
    for (const Draft& draft : drafts_) {
      if (std::ssize(cases) == plan_.mostCases) break;
      watcher_("Keeping pictures",
               static_cast<double>(cases.size()) /
                   std::min<double>(plan_.mostCases, static_cast<double>(drafts_.size())));
      Case subject = withAnswer(withQuestion(pictureOf(draft), draft.question), draft.answer);
      subject.sourceSplit = split_;
      const auto known = reviews.find(subject);
      if (plan_.order != Picking::Random && known && !reviews.read(*known).current().empty()) continue;
      const auto& others = draft.otherAnswer.candidates;
      cases.push_back({std::move(subject),
                       others.empty() ? QString() : draft.otherAnswer.model + ": " + others.front().answer});
    }
    if (!cases.empty()) return cases;
    if (made_.failures.empty()) throw Error("Every one of these cases has a verdict already.");
    throw Error("No case is left for the queue. {}", made_.failures.begin()->second.toStdString());
  }

  void store(const std::vector<Kept>& cases) {
    workspace_.database().transaction([&] {
      std::vector<QueuedCase> queued;
      QSet<qint64> seen;
      for (const auto& [subject, otherAnswer] : cases) {
        const qint64 id = ReviewStore(workspace_).add(subject);
        if (!seen.contains(id)) queued.push_back({id, otherAnswer});
        seen << id;
      }
      const auto name = plan_.name.isEmpty() ? describe(plan_.source) : plan_.name;
      made_.queue = QueueStore(workspace_)
                        .add({.name = name, .order = plan_.order, .isBlinded = plan_.isBlinded}, queued);
    });
  }

  Workspace& workspace_;
  const QueuePlan& plan_;
  const QueueWatcher& watcher_;
  std::vector<Draft> drafts_;
  std::optional<Split> split_;
  std::map<std::pair<PictureRequest, QString>, Case> pictures_;
  MadeQueue made_;
};

}  // namespace

MadeQueue makeQueue(Workspace& workspace, const QueuePlan& plan, const QueueWatcher& watcher) {
  requireRange("The number of cases", plan.mostCases, 1, 1'000'000);
  if (plan.order == Picking::Disagreement) {
    if (plan.otherModel.isEmpty()) throw Error("To order by disagreement, name a second model.");
    std::ignore = ModelStore(workspace).locate(plan.otherModel);  // fails before the first model's work
  }
  return QueueMaker(workspace, plan, watcher).run();
}

}  // namespace radask
