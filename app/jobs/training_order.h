#pragma once

#include <QMap>
#include <QStringList>

#include "app/jobs/job_store.h"

namespace radask {

inline constexpr auto trainingJobKind = "train";

struct TrainingRequest {
  QStringList datasets;
  QString name;
  QString from;    // a model's name or folder; empty: the preset's new model
  QString preset;  // empty: the usual one for the task and `from`
  // These replace what the preset says.
  QString imageEncoder;  // a folder, or a name on the hub
  QString textEncoder;
  std::optional<int> epochs;
  std::optional<double> minutes;
  std::optional<int> seed;
  QMap<QString, QString> settings;  // any training options, as typed
  bool thenCompare = false;         // queues a comparison with `from` on each data set
  Runtime runtime;
};

/// Checks all of the request but its name, and returns it as JSON with all that it takes to resume it.
std::string checkedRequest(Workspace& workspace, const TrainingRequest& request);
JobOrder trainingOrder(Workspace& workspace, const TrainingRequest& request);

/// Every option of a preset, as one would type it.
QMap<QString, QString> settingsOfPreset(const QString& preset);
/// "fine-tune-1", or the first after it that no model or job has taken.
QString freeModelName(Workspace& workspace);
/// The name of the model that a training job makes.
QString modelMadeBy(const Job& job);

}  // namespace radask
