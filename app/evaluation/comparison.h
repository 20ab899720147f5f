#pragma once

#include "app/evaluation/evaluation.h"

namespace radask {

/// A question that one model answered rightly and the other did not.
struct ChangedCase {
  PictureRequest picture;
  QString question;
  QString expected;
  std::array<QString, 2> answers;
  bool fixed = false;  // or else broken
  bool heldOut = false;
};

struct ComparedModel {
  QString name;
  QString folder;
  QString hash;
  OverlapCounts overlap;
};

struct Comparison {
  std::array<ComparedModel, 2> models;
  QString dataset;
  QString split;
  PairedTally all;
  /// The headline: questions of a test split that were not picked for their outcome, and that neither model
  /// trained on. On any others, almost every change looks like a gain.
  PairedTally heldOut;
  std::vector<ChangedCase> changed;

  /// One or two sentences on the held-out questions.
  [[nodiscard]] QString verdict() const;
  /// Why the other questions do not count, and what overlaps with the models' training pictures.
  [[nodiscard]] QStringList cautions() const;
};

/// A `published` test split stands as it is, whatever it shares with training.
Comparison compare(const Exam& exam, bool published, std::array<ComparedModel, 2> models,
                   const std::array<Evaluation, 2>& evaluations);

/// "p = 0.031" or "p < 0.001".
std::string pValueText(double pValue);

}  // namespace radask
