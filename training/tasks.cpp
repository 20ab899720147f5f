#include "training/tasks.h"

#include "training/answering/answering_task.h"

namespace radask {

std::unique_ptr<Task> makeTask(const Learner& learner) { return std::make_unique<AnsweringTask>(learner); }

}  // namespace radask
