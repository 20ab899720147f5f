#pragma once

#include <QHash>
#include <QString>

namespace radask {
class Workspace;
struct Job;
}  // namespace radask

namespace radask::forgetting {

/// Each file with the patient that its data set gives it, if any.
using TrainingFiles = QHash<QString, QString>;

/// What a training job's data sets hold now. Empty for other jobs, and if the data are gone.
TrainingFiles trainingFilesOf(Workspace& workspace, const Job& job);
/// Of all jobs. A patient may be known from nowhere else, and yet be in the feature cache and in models.
TrainingFiles trainingFilesOf(Workspace& workspace);

}  // namespace radask::forgetting
