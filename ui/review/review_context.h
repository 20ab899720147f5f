#pragma once

#include <QObject>

#include "app/asking/assistant.h"
#include "inference/engine/runtime.h"

namespace radask::ui {

class Preferences;

/// What reviewing needs of the window, on the Read page and the Review page alike.
class ReviewContext : public QObject {
  Q_OBJECT

 public:
  ReviewContext(Assistant& assistant, QString workspaceFolder, const Runtime& runtime,
                Preferences& preferences, QObject* parent);

  [[nodiscard]] Assistant& assistant() const { return assistant_; }
  [[nodiscard]] Preferences& preferences() const { return preferences_; }
  [[nodiscard]] const QString& workspace() const { return workspace_; }
  [[nodiscard]] const Runtime& runtime() const { return runtime_; }
  /// Of the model that the assistant has loaded; empty until it has.
  [[nodiscard]] const QString& loadedModelHash() const { return loadedModelHash_; }
  [[nodiscard]] QString reviewer() const;

 Q_SIGNALS:
  /// To be shown on the Review page.
  void caseWanted(qint64 caseId);
  /// To be shown on the Read page.
  void pictureWanted(const radask::PictureName& picture);

 private:
  Assistant& assistant_;
  QString workspace_;
  Runtime runtime_;
  Preferences& preferences_;
  QString loadedModelHash_;
};

}  // namespace radask::ui
