#include "training/tasks.h"

#include "training/answering/answering_task.h"
#include "training/retrieval/retrieval_task.h"

namespace radask {

std::unique_ptr<Task> makeTask(const Learner& learner) {
  if (learner.run.options.task == TaskKind::Retrieval) return std::make_unique<RetrievalTask>(learner);
  return std::make_unique<AnsweringTask>(learner);
}

}  // namespace radask
