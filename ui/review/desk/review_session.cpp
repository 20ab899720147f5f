#include "ui/review/desk/review_session.h"

#include "app/review/review_store.h"
#include "ui/studies/in_workspace.h"
#include "ui/when_done.h"

namespace radask::ui {

Walk Walk::through(const QString& name, const std::vector<qint64>& caseIds, bool settles) {
  Walk walk{.queue = {.name = name, .order = Picking::ByHand}, .settles = settles};
  for (const qint64 id : caseIds) walk.cases.push_back({id});
  return walk;
}

ReviewSession::ReviewSession(QString workspaceFolder, QString reviewer, Walk walk)
    : workspaceFolder_(std::move(workspaceFolder)), reviewer_(std::move(reviewer)), walk_(std::move(walk)) {}

void ReviewSession::start(std::optional<int> position) { go(position.value_or(nextToDo(-1))); }

bool ReviewSession::isBlind() const {
  const Opinion own = opinion();
  return hasCase() && walk_.queue.isBlinded && own.outcome == Outcome::Open && own.firstAnswer.isEmpty();
}

ReviewSession::Change ReviewSession::changeTo(const Opinion& opinion) const {
  const Verdict verdict{
      .reviewer = reviewer_, .opinion = opinion, .picking = walk_.queue.order, .settles = walk_.settles};
  return {position_, shown_.revised(verdict), opinion.outcome != Outcome::Open};
}

void ReviewSession::judge(const Opinion& opinion) {
  if (!hasCase() || isBlind()) return;
  Change before = changeTo(this->opinion());
  before.isDone = walk_.cases[position_].isDone;
  if (const Verdict* last = shown_.latest(reviewer_, walk_.settles)) before.verdict.picking = last->picking;
  go(nextToDo(position_), changeTo(opinion), [this, before] { earlier_.push_back(before); });
}

void ReviewSession::amend(const Opinion& opinion) {
  if (hasCase()) go(position_, changeTo(opinion));
}

void ReviewSession::step(int cases, const std::optional<Opinion>& amended) {
  const int last = std::max(position_, walk_.size() - 1);
  go(std::clamp(position_ + cases, 0, last),
     amended && hasCase() ? std::optional(changeTo(*amended)) : std::nullopt);
}

void ReviewSession::undo() {
  if (canUndo()) go(earlier_.back().position, earlier_.back(), [this] { earlier_.pop_back(); });
}

/// Past the end it starts over, for cases that were skipped.
int ReviewSession::nextToDo(int after) const {
  for (int distance = 1; distance <= walk_.size(); ++distance) {
    const int position = (after + distance) % walk_.size();
    if (position != after && !walk_.cases[position].isDone) return position;
  }
  return walk_.size();
}

QFuture<CasePicture> ReviewSession::pictureAt(int position) {
  if (position >= walk_.size()) return QtFuture::makeReadyValueFuture(CasePicture());
  if (!pictures_.contains(position)) {
    pictures_[position] =
        inWorkspace(workspaceFolder_, [id = walk_.cases[position].caseId](Workspace& workspace) {
          return loadCasePicture(workspace, ReviewStore(workspace).read(id).subject);
        });
  }
  return pictures_[position];
}

void ReviewSession::go(int position, const std::optional<Change>& change,
                       const std::function<void()>& saved) {
  if (std::exchange(isBusy_, true)) return;
  const auto idAt = [this](int place) { return place < walk_.size() ? walk_.cases[place].caseId : 0; };
  const auto work = [change, changed = change ? idAt(change->position) : 0, wanted = idAt(position),
                     picture = pictureAt(position)](Workspace& workspace) {
    ReviewStore reviews(workspace);
    auto loaded = picture.result();  // before saving, so that a failure always means that nothing was saved
    if (change) reviews.record({.id = changed}, change->verdict);
    return std::pair(wanted == 0 ? ReviewedCase() : reviews.read(wanted), std::move(loaded));
  };
  const auto arrive = [=, this](std::pair<ReviewedCase, CasePicture> result) {
    isBusy_ = false;
    if (change) walk_.cases[change->position].isDone = change->isDone;
    if (saved) saved();
    const int left = std::exchange(position_, position);
    std::tie(shown_, picture_) = std::move(result);
    Q_EMIT shown();
    const int next = nextToDo(position_);
    std::erase_if(pictures_, [&](const auto& each) {
      return each.first != left && each.first != position_ && each.first != next;
    });
    std::ignore = pictureAt(next);
  };
  whenDone(
      inWorkspace(workspaceFolder_, work), this, arrive,
      [this, isSaving = change.has_value()](const QString& cause) {
        isBusy_ = false;
        pictures_.clear();
        Q_EMIT failed(
            isSaving
                ? tr("The verdict was not saved. Free some space or mend the cause, then give it again. %1")
                      .arg(cause)
                : cause);
      });
}

}  // namespace radask::ui
