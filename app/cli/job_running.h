#pragma once

#include "app/cli/commands.h"
#include "app/jobs/job_store.h"

namespace radask::cli {

void addDetachFlag(CLI::App& command, bool& detach);

/// Under mpirun, runs `work` on the first rank alone, while the others help with its training.
void onFirstRank(Context& context, const std::function<void()>& work);
/// Runs new jobs here and prints what they report, or with `detach` leaves them to a worker. Of several that
/// all end well here, it then prints the scores' mean and deviation.
void startJobs(Workspace& workspace, const std::vector<JobOrder>& orders, bool detach, Context& context);
/// Runs a job here and prints what it reports. Returns it as it ended.
Job runJob(Workspace& workspace, JobClaim claim, Context& context);
/// Runs a job for the worker. Only its row tells how it went.
void runJobSilently(Workspace& workspace, JobClaim claim);

Record toRecord(const Job& job);

}  // namespace radask::cli
