#pragma once

#include <QRegularExpression>

#include "app/upkeep/forgetting/traces.h"

namespace radask::forgetting {

/// Matches a patient's ID or full name in free text. A short ID or a lone name would match other things too.
QRegularExpression mentionOf(const Traces& traces);

/// The jobs whose order, log or checkpoint tells of the patient.
std::vector<std::int64_t> jobsAbout(Workspace& workspace, const Traces& traces);

/// Drops the Train page's recent data sets that are named after the patient.
void dropRecentDatasets(Workspace& workspace, const Traces& traces);

}  // namespace radask::forgetting
