#pragma once

#include "app/review/queues/queue_making.h"
#include "ui/review/dialogs/task_dialog.h"

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPlainTextEdit;
class QSpinBox;

namespace radask::ui {

class ReviewContext;

/// Asks what a new queue is to hold, and makes it.
class QueueDialog : public TaskDialog {
  Q_OBJECT

 public:
  /// With `pictures` they are the source, and only their questions are asked for.
  QueueDialog(QWidget* parent, ReviewContext& context, const QString& name,
              std::vector<PictureRequest> pictures);

 Q_SIGNALS:
  void made(const radask::MadeQueue& queue);

 private:
  enum class Source { Asked, Studies, Dataset, Pictures };

  void addSourceRows();
  void addOrderRows();
  void loadChoices(const QString& workspaceFolder);
  void showRowsThatApply();
  [[nodiscard]] QueueSource source() const;
  [[nodiscard]] QueuePlan plan() const;

  Runtime runtime_;
  std::vector<PictureRequest> pictures_;
  QComboBox* source_;
  QPlainTextEdit* questions_;
  QLineEdit* studies_;
  QComboBox* dataset_;
  QWidget* datasetRow_;
  QComboBox* split_;
  QComboBox* model_;
  QComboBox* order_;
  QComboBox* otherModel_;
  QSpinBox* cases_;
  QCheckBox* blinded_;
  QLineEdit* name_;
};

}  // namespace radask::ui
