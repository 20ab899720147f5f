#include "app/export/bundle/tables.h"

#include "app/datasets/scoring.h"
#include "app/datasets/side_names.h"
#include "app/or_null.h"
#include "app/review/analysis/labelling.h"
#include "app/review/tables/verdict_columns.h"
#include "app/tables/table_writer.h"

namespace radask::bundle {
namespace {

using Record = nlohmann::ordered_json;

class TwinTables {
 public:
  TwinTables(const QDir& folder, const QString& name, const Record& example)
      : csv_(folder.filePath(name + ".csv"), example), lines_(folder.filePath(name + ".jsonl"), example) {}

  void add(const Record& record) {
    csv_.add(record);
    lines_.add(record);
  }
  void save() {
    csv_.save();
    lines_.save();
  }

 private:
  TableWriter csv_;
  TableWriter lines_;
};

Record verdictRecord(const Case& subject, const Verdict& verdict) {
  auto record = toDeidentifiedRecord(subject, verdict);
  record["held_back"] = subject.picture.path.isEmpty();
  return record;
}

/// With the verdict that speaks for the case, if one does.
Record answerRecord(const ReviewedCase& reviewed, const CaseFiles& files) {
  const Case& subject = reviewed.subject;
  const Verdict* standing = reviewed.standing();
  auto record = verdictRecord(subject, {});
  for (const auto* ofAVerdict : {"verdict_id", "cause", "note", "reviewer", "boxes", "first_answer",
                                 "reviewed_at", "picking", "settles"})
    record.erase(ofAVerdict);
  const bool isJudged = !reviewed.current().empty();
  record["verdict"] = orNull(standing != nullptr ? outcomeNames(standing->opinion.outcome)
                             : isJudged          ? "disputed"
                                                 : "");
  record["right_answer"] = orNull(standing != nullptr ? rightAnswerOf(subject, standing->opinion) : "");
  record.update({{"overlay", orNull(files.overlay)},
                 {"dicom", orNull(files.dicom)},
                 {"capture", orNull(files.capture)}});
  return record;
}

Record boxRecord(const Case& subject, const Verdict& verdict, const QRectF& box) {
  return {{"case", subject.id},
          {"verdict_id", verdict.uid},
          {"image", orNull(subject.picture.path)},
          {"reviewer", verdict.reviewer},
          {"x", box.x()},
          {"y", box.y()},
          {"width", box.width()},
          {"height", box.height()}};
}

Record exampleRecord(const Case& subject, const KnownAnswer& answer, const ByFacet<QString>& labels,
                     std::optional<Split> split) {
  return {{"case", subject.id},
          {"image", subject.picture.path},
          {"question", subject.question},
          {"answer", answer.label},
          {"split", split ? Record(nameOf(*split)) : Record()},
          {"patient", orNull(subject.patient)},
          {"modality", labels[Facet::Modality]},
          {"organ", labels[Facet::Organ]},
          {"category", labels[Facet::QuestionType]},
          {"picking", labels[Facet::Picking]},
          {"sides", sidesNames(answer.sides)},
          {"side_layout", layoutNames(subject.layout)}};
}

/// As in a frozen set, a question that several models answered counts once, by its latest verdict.
void writeDataset(const QDir& folder, Contents& contents) {
  std::map<QString, const ReviewedCase*> examples;
  for (const auto& reviewed : contents.cases) {
    const Case& subject = reviewed.subject;
    const Verdict* standing = reviewed.standing();
    if (standing == nullptr || subject.picture.path.isEmpty()) continue;
    if (rightAnswerOf(subject, standing->opinion).isEmpty()) continue;
    auto& latest = examples[subject.picture.path + answerKey(subject.question)];
    if (latest == nullptr || latest->standing()->id < standing->id) latest = &reviewed;
  }
  const bool isSplit = std::ranges::any_of(
      examples, [](const auto& entry) { return entry.second->subject.sourceSplit.has_value(); });

  TwinTables table(folder, "dataset", exampleRecord({}, {}, {}, {}));
  Labeller labeller;
  for (const auto& [key, reviewed] : examples) {
    const Case& subject = reviewed->subject;
    const Verdict& verdict = *reviewed->standing();
    const auto split = isSplit ? std::optional(subject.sourceSplit.value_or(Split::Training)) : std::nullopt;
    if (split) ++contents.splits[*split];
    table.add(exampleRecord(subject, meaningOf(subject, rightAnswerOf(subject, verdict.opinion)),
                            labeller.labelsOf(*reviewed, verdict), split));
  }
  table.save();
}

}  // namespace

void writeTables(const QDir& folder, Contents& contents) {
  TwinTables answers(folder, "answers", answerRecord({}, {}));
  TwinTables verdicts(folder, "verdicts", verdictRecord({}, {}));
  TwinTables boxes(folder, "boxes", boxRecord({}, {}, {}));
  for (std::size_t index = 0; const auto& reviewed : contents.cases) {
    answers.add(answerRecord(reviewed, contents.files[index++]));
    for (const Verdict& verdict : reviewed.history) {
      verdicts.add(verdictRecord(reviewed.subject, verdict));
      for (const QRectF& box : verdict.opinion.boxes) boxes.add(boxRecord(reviewed.subject, verdict, box));
    }
  }
  for (auto* tables : {&answers, &verdicts, &boxes}) tables->save();
  writeDataset(folder, contents);
}

}  // namespace radask::bundle
