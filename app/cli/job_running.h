#pragma once

#include "app/cli/commands.h"
#include "app/jobs/job_store.h"

namespace radask::cli {

void addDetachFlag(CLI::App& command, bool& detach);

/// Under mpirun, runs `work` on the first rank alone, while the others help with its training.
void onFirstRank(Context& context, const std::function<void()>& work);
/// Runs a new job here and prints what it reports, or with `detach` leaves it to a worker.
void startJob(Workspace& workspace, const JobOrder& order, bool detach, Context& context);
/// Runs a job here and prints what it reports.
void runJob(Workspace& workspace, JobClaim claim, Context& context);
/// Runs a job for the worker. Only its row tells how it went.
void runJobSilently(Workspace& workspace, JobClaim claim);

Record toRecord(const Job& job);

}  // namespace radask::cli
