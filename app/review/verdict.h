#pragma once

#include <QDateTime>
#include <QRectF>

#include "app/datasets/picking.h"

namespace radask {

enum class Outcome {
  Correct,
  Wrong,
  Partly,
  Unanswerable,
  Open  // not judged yet, or withdrawn
};

inline constexpr EnumNames<Outcome, 5> outcomeNames{{"correct", "wrong", "partly", "unanswerable", "open"}};

constexpr bool isFailure(Outcome outcome) { return outcome == Outcome::Wrong || outcome == Outcome::Partly; }

/// The one cause that blames the data set, and so can go with a correct answer.
inline constexpr const char* wrongReference = "wrong reference answer";
inline constexpr std::array usualCauses{"missed finding", "false finding",    "wrong side",
                                        "wrong anatomy",  "misread question", "looked at the wrong place",
                                        wrongReference};

/// What a reviewer says of a case.
struct Opinion {
  Outcome outcome = Outcome::Open;
  QString rightAnswer;  // a bare "left" is the patient's
  QString cause;
  QString note;
  QList<QRectF> boxes;  // in pixels of the kept picture
  QString firstAnswer;  // given blind, before the model's was shown
  bool operator==(const Opinion&) const = default;
};

/// An opinion on record. It never changes: a reviewer's later verdict on the case stands in its place.
struct Verdict {
  qint64 id = 0;  // in this workspace
  QString uid;    // in any workspace
  QString reviewer;
  QDateTime madeAt;
  Opinion opinion;
  Picking picking = Picking::ByHand;
  bool settles = false;  // a ruling on a disagreement, which stands above the reviewers' own verdicts
};

}  // namespace radask
