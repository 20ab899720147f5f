#include "app/evaluation/case_explainer.h"

#include "app/asking/picture_files.h"
#include "app/format.h"
#include "inference/error.h"

namespace radask {
namespace {

Answerer load(Workspace& workspace, const ComparedModel& compared, const Runtime& runtime) {
  if (QFileInfo::exists(compared.folder)) {
    auto model = ModelStore(workspace).open(compared.folder);
    if (model.hash == compared.hash) return {std::move(model), settle(runtime)};
  }
  throw Error("The maps need the model {} as it was compared, and that has been deleted or replaced.",
              compared.name);
}

}  // namespace

CaseExplainer::CaseExplainer(Workspace& workspace, const Comparison& comparison, const Runtime& runtime)
    : answerers_{load(workspace, comparison.models[0], runtime),
                 load(workspace, comparison.models[1], runtime)} {}

std::array<ExplainedAnswer, 2> CaseExplainer::explain(const ChangedCase& change) {
  const auto rendering = change.picture.render();
  const auto by = [&](Answerer& answerer) -> ExplainedAnswer {
    const auto answer = answerer.ask(rendering, change.question, 1).answer;
    const auto map = answerer.engine().explain(rendering.picture, answerer.spelled(change.question),
                                               answer.candidates.front().index);
    return {answer, withOverlay(rendering.picture, map)};
  };
  return {by(answerers_[0]), by(answerers_[1])};
}

}  // namespace radask
