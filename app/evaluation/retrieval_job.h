#pragma once

#include "app/evaluation/evaluation_job.h"

namespace radask {

inline constexpr auto retrievalJobKind = "evaluate retrieval";

struct RetrievalProtocol {
  int pairs = 2000;       // a larger split is cut to a seeded random pool of this size
  bool allPairs = false;  // also ranks by the matching head alone, as the paper does
};

JobOrder retrievalOrder(Workspace& workspace, const EvaluationRequest& request,
                        const RetrievalProtocol& protocol);
JobReport runRetrievalJob(RunningJob& job);

}  // namespace radask
