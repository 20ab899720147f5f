#pragma once

#include <map>

#include "app/enum_names.h"

namespace radask {

/// A way to sort verdicts into groups.
enum class Facet {
  // These are settled before anyone judges the case.
  Model,
  Reviewer,
  Picking,
  QuestionType,
  Modality,
  Organ,
  Finding,  // of a yes/no question
  Answer,
  Declining,
  Confidence,
  // These come of the verdict.
  Verdict,
  Cause,
  Match,
  RightAnswer,
  FirstAnswer,
  SecondThought  // what a blinded reader made of the model's answer
};

inline constexpr EnumNames<Facet, 16> facetNames{
    {"model", "reviewer", "picking", "question type", "modality", "organ", "finding", "answer", "declining",
     "confidence", "verdict", "cause", "match", "right answer", "first answer", "second thought"}};

/// For each facet that matters, the labels that pass.
using Filter = std::map<Facet, QStringList>;

/// Whether what passes depends on the verdict, and so says nothing of accuracy.
bool looksAtVerdicts(const Filter& filter);

/// Passes only the failures among what `filter` passes.
Filter failuresOf(Filter filter);

/// "modality: CT; verdict: wrong or partly".
QString describe(const Filter& filter);

}  // namespace radask
