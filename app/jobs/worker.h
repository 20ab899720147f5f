#pragma once

#include "app/jobs/job_store.h"

namespace radask {

/// The command-line program.
QString workerProgram();

/// Queues the job and sees to it that a worker runs. Returns the job's id at once.
std::int64_t runDetached(Workspace& workspace, const JobOrder& order);
void resumeDetached(Workspace& workspace, std::int64_t job);

/// Starts a low-priority worker that outlives this process, unless one runs or nothing is queued.
void startWorker(Workspace& workspace);

/// The worker: runs the queued jobs in order, each in a process of its own, so that a crash ends only one.
void workOffQueue(Workspace& workspace);

}  // namespace radask
