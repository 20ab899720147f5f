#pragma once

#include "app/asking/answerer.h"
#include "app/evaluation/comparison.h"

namespace radask {

struct ExplainedAnswer {
  Answer answer;  // with its best candidate alone
  Picture withMap;
};

/// Both models of a comparison, loaded. It belongs to the thread that made it.
class CaseExplainer {
 public:
  CaseExplainer(Workspace& workspace, const Comparison& comparison, const Runtime& runtime);

  [[nodiscard]] std::array<ExplainedAnswer, 2> explain(const ChangedCase& change);

 private:
  std::array<Answerer, 2> answerers_;
};

}  // namespace radask
