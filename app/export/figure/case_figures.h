#pragma once

#include <map>

#include "app/export/figure/figure.h"
#include "app/settings.h"

namespace radask {

class Answerer;

/// Makes figures of recorded cases. Maps are not recorded, so the model that answered computes them again. It
/// keeps one model loaded: give it the cases model by model.
class CaseFigures {
 public:
  /// `settings.model` may name the folder of a model that is not in the workspace.
  CaseFigures(Workspace& workspace, Settings settings);
  ~CaseFigures();
  Q_DISABLE_COPY_MOVE(CaseFigures)

  /// None if the model declined, or is no longer as it was.
  std::optional<NamedMap> mapOf(const Case& subject, const Picture& picture);

  /// It still has its identity.
  Figure figureOf(const Case& subject);

 private:
  void load(const Case& subject);

  Workspace& workspace_;
  Settings settings_;
  QString modelHash_;
  std::unique_ptr<Answerer> answerer_;  // null if the model with that hash is not to be had
};

/// Empty unless the picture's file is at hand and says.
EdgeLetters lettersOf(const PictureName& picture);

/// With the user's masks on it, and nothing in its caption that names anyone. Throws if its picture is held
/// back.
Figure deidentified(Workspace& workspace, Figure figure);

}  // namespace radask
