#include "ui/review/review_context.h"

#include "app/review/reviewed_case.h"
#include "ui/preferences.h"

namespace radask::ui {

ReviewContext::ReviewContext(Assistant& assistant, QString workspaceFolder, const Runtime& runtime,
                             Preferences& preferences, QObject* parent)
    : QObject(parent),
      assistant_(assistant),
      workspace_(std::move(workspaceFolder)),
      runtime_(runtime),
      preferences_(preferences) {
  connect(&assistant, &Assistant::statusChanged, this, [this](const ModelStatus& status) {
    loadedModelHash_ = status.stage == ModelStatus::Stage::Ready ? status.modelHash : QString();
  });
}

QString ReviewContext::reviewer() const {
  const QString chosen = preferences_.reviewer();
  return chosen.isEmpty() ? usualReviewer() : chosen;
}

}  // namespace radask::ui
