#pragma once

#include <QObject>

#include "app/jobs/training_plan.h"

namespace radask::ui {

/// Works out one request's plan in another process, so that measuring a large model can neither hold up an
/// answer nor take the window down. Deleting it stops that process.
class Planner : public QObject {
  Q_OBJECT

 public:
  Planner(const QString& workspaceFolder, const TrainingRequest& request);

 Q_SIGNALS:
  /// First without the estimate, then with it.
  void planned(const radask::TrainingPlan& plan);
  void failed(const QString& cause);

 private:
  void start(const QStringList& arguments, const std::string& request);
  void read(const QByteArray& line);

  bool hasEnded_ = false;
};

}  // namespace radask::ui
