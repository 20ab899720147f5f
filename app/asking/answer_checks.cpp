#include "app/asking/answer_checks.h"

#include "app/worded.h"

namespace radask {

QString reasonFor(const Doubt& doubt) {
  using enum Doubt::Kind;
  switch (doubt.kind) {
    case BlankPicture:
      return "The picture is blank. Check the slice and the window.";
    case NoisePicture:
      return "The picture shows only noise.";
    case StrangePicture:
      return "The picture is unlike any that the model learned from.";
    case StrangeQuestion:
      return "The question is unlike any that the model learned to answer. Ask in plain English about what "
             "the image shows: its organs, modality, plane or abnormality.";
    case RareFinding:
      return worded(
          "The model learned from {} positive image{} for “{}”, and needs {}. Its yes or no would be a "
          "guess.",
          doubt.positives, doubt.positives == 1 ? "" : "s", doubt.subject, Doubt::fewestPositives);
    case UnknownOption:
      return worded("The model never learned to answer “{}”, so it cannot choose.", doubt.subject);
  }
  return {};
}

QString warningFor(const MapCheck& check) {
  if (check.isFlat) return "The map is flat: no region stands out.";
  if (check.hidingMatters) return {};
  return worded("The answer does not rest on the map's hottest region: hiding it takes {:.2f} to {:.2f}.",
                check.confidence, check.confidenceHidden);
}

QString Dependence::text() const {
  if (onImage())
    return worded("Depends on this image: {} of {} other pictures get the same answer.", sameAnswer, others);
  return worded("May come from the wording alone: {} of {} other pictures, some blank, get the same answer.",
                sameAnswer, others);
}

}  // namespace radask
