#include "app/export/bundle/selection.h"

#include "app/asking/answer_log.h"
#include "app/review/case_making.h"
#include "app/review/tables/verdict_export.h"

namespace radask {
namespace {

QString pictureKey(const auto& record) {
  return QStringList{record.pictureHash, QString::number(record.picture.frame), record.picture.path}.join(
      '\n');
}

QString caseKey(const Case& subject) {
  return QStringList{pictureKey(subject), subject.question, subject.model, subject.answer()}.join('\n');
}

std::vector<ReviewedCase> reviewedCases(Workspace& workspace, const Filter& filter) {
  std::vector<ReviewedCase> cases;
  visitPassing(workspace, filter, [&](const ReviewedCase& reviewed, const auto& passing) {
    // Without the verdicts that oppose them, disputed or overruled ones would pass for the truth.
    const Verdict* standing = reviewed.standing();
    const bool isOpposed =
        standing == nullptr || (standing->settles && !std::ranges::contains(passing, standing));
    const bool misleads = isOpposed && passing.size() < reviewed.current().size();
    if (misleads && !filter.contains(Facet::Reviewer)) return;
    auto& kept = cases.emplace_back(reviewed.subject).history;
    for (const Verdict& verdict : reviewed.history) {
      const auto isTheirJudgement = [&](const Verdict& other) {
        return other.reviewer == verdict.reviewer && other.opinion.outcome != Outcome::Open;
      };
      const bool withdraws = filter.empty() &&
                             &verdict == reviewed.latest(verdict.reviewer, verdict.settles) &&
                             std::ranges::any_of(reviewed.history, isTheirJudgement);
      if (!withdraws && !std::ranges::contains(passing, &verdict)) continue;
      kept.push_back(verdict);
      if (looksAtVerdicts(filter) && verdict.picking != Picking::Written)
        kept.back().picking = Picking::ByVerdict;
    }
  });
  return cases;
}

void addUnjudgedAnswers(Workspace& workspace, std::vector<ReviewedCase>& cases,
                        const ExportProgress& progress) {
  QSet<QString> known;
  QHash<QString, Case> byPicture;
  for (const auto& reviewed : cases) known << caseKey(reviewed.subject);
  const auto answers = AnswerLog(workspace).answers();
  for (double done = 0; const Answer& answer : answers) {
    progress("Gathering answers", done++ / static_cast<double>(answers.size()));
    const auto key =
        caseKey(withAnswer({.picture = answer.picture, .pictureHash = answer.pictureHash}, answer));
    if (known.contains(key)) continue;
    known << key;
    if (!byPicture.contains(pictureKey(answer))) byPicture[pictureKey(answer)] = caseAbout(answer);
    cases.push_back({withAnswer(byPicture[pictureKey(answer)], answer)});
  }
}

}  // namespace

Selection Selection::of(Workspace& workspace, const Filter& filter, const ExportProgress& progress) {
  Selection selection{reviewedCases(workspace, filter)};
  if (filter.empty()) addUnjudgedAnswers(workspace, selection.cases, progress);

  Screening screening(workspace);
  std::map<QString, std::size_t> places;
  for (double done = 0; const auto& [subject, history] : selection.cases) {
    progress("Screening pictures", done++ / static_cast<double>(selection.cases.size()));
    const auto [place, isNew] = places.try_emplace(pictureKey(subject), selection.pictures.size());
    if (isNew) selection.pictures.push_back(screening.screen(subject.picture, subject.pictureHash));
    selection.pictureOf.push_back(place->second);
  }
  return selection;
}

std::vector<ScreenedPicture> Selection::distinctPictures() const {
  auto distinct = pictures;
  std::ranges::stable_partition(distinct, &ScreenedPicture::isHeld);
  QSet<QString> met;
  std::erase_if(distinct, [&](const ScreenedPicture& picture) {
    const bool isCopy = met.contains(picture.hash);
    met << picture.hash;
    return isCopy;
  });
  return distinct;
}

}  // namespace radask
