#include "training/tasks.h"

#include "training/answering/answering_task.h"
#include "training/labelling/labelling_task.h"
#include "training/pretraining/pretraining_task.h"
#include "training/retrieval/retrieval_task.h"

namespace radask {

std::unique_ptr<Task> makeTask(const Learner& learner) {
  if (learner.run.options.task == TaskKind::Retrieval) return std::make_unique<RetrievalTask>(learner);
  if (learner.run.options.task == TaskKind::Pretraining) return std::make_unique<PretrainingTask>(learner);
  if (learner.model->config.purpose == Purpose::Labelling) return std::make_unique<LabellingTask>(learner);
  return std::make_unique<AnsweringTask>(learner);
}

}  // namespace radask
