#pragma once

#include <QStringList>

#include "app/jobs/job_store.h"

namespace radask {

class RunningJob;
struct JobReport;

inline constexpr auto indexJobKind = "index";

/// `sources` are image files, folders and DATASETs. With none, it is for the imported studies and for
/// whatever only other models have indexed. `model` is a name or a folder; empty: the active one.
JobOrder indexOrder(Workspace& workspace, const QStringList& sources, const QString& model,
                    const Runtime& runtime);

/// Skips what is indexed already, which is also how it resumes.
JobReport runIndexJob(RunningJob& job);

}  // namespace radask
