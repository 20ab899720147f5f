#pragma once

#include "training/learner.h"
#include "training/task.h"

namespace radask {

/// The task of the learner's run, with its pictures encoded.
std::unique_ptr<Task> makeTask(const Learner& learner);

}  // namespace radask
