#include "ui/train/planner.h"

#include <QCoreApplication>
#include <QProcess>

#include "app/jobs/worker.h"
#include "ui/studies/in_workspace.h"
#include "ui/when_done.h"

namespace radask::ui {

Planner::Planner(const QString& workspaceFolder, const TrainingRequest& request) {
  const auto& [device, precision, threads] = request.runtime;
  QStringList arguments{"jobs",
                        "plan",
                        "--json",
                        "--workspace",
                        workspaceFolder,
                        "--device",
                        QString::fromUtf8(nameOf(device)),
                        "--precision",
                        QString::fromUtf8(nameOf(precision))};
  if (threads > 0) arguments << "--threads" << QString::number(threads);
  whenDone(inWorkspace(workspaceFolder,
                       [request](Workspace& workspace) { return checkedRequest(workspace, request); }),
           this, std::bind_front(&Planner::start, this, arguments), std::bind_front(&Planner::failed, this));
}

void Planner::start(const QStringList& arguments, const std::string& request) {
  auto* process = new QProcess(QCoreApplication::instance());  // deleting one that runs would wait for it
  connect(this, &QObject::destroyed, process, &QProcess::kill);
  connect(process, &QProcess::finished, process, &QObject::deleteLater);
  connect(process, &QProcess::readyReadStandardOutput, this, [this, process] {
    while (process->canReadLine()) read(process->readLine());
  });
  connect(process, &QProcess::errorOccurred, this, [this, process] {
    if (!hasEnded_)
      Q_EMIT failed(
          tr("The trial run ended early, perhaps for lack of memory: %1.").arg(process->errorString()));
  });
  process->start(workerProgram(), arguments);
  process->write(request.c_str());
  process->closeWriteChannel();
}

void Planner::read(const QByteArray& line) {
  try {
    const auto plan = TrainingPlan::parse(line.toStdString());
    hasEnded_ = plan.cost.has_value();
    Q_EMIT planned(plan);
  } catch (const std::exception& error) {
    hasEnded_ = true;
    Q_EMIT failed(error.what());
  }
}

}  // namespace radask::ui
