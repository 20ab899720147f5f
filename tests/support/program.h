#pragma once

#include <nlohmann/json.hpp>

#include <QProcess>

#include "app/json.h"

namespace radask::test {

/// The real command line on one workspace. The test's target defines RADASK_PROGRAM.
struct Program {
  struct Outcome {
    int status = -1;  // stays so if a signal ended it
    std::vector<nlohmann::json> lines;

    [[nodiscard]] QString errorIn(std::size_t line) const { return lines.at(line).value("error", QString()); }
    [[nodiscard]] QString error() const { return lines.empty() ? QString() : errorIn(lines.size() - 1); }
  };

  QString workspace;
  QString folder;  // to work in; empty: the test's own
  int threads = 1;

  void start(QProcess& process, const QStringList& arguments) const {
    process.setWorkingDirectory(folder);
    process.start(
        RADASK_PROGRAM,
        QStringList{"--json", "--threads", QString::number(threads), "--workspace", workspace} + arguments);
  }

  [[nodiscard]] Outcome attempt(const QStringList& arguments) const {
    QProcess process;
    start(process, arguments);
    process.waitForFinished(-1);
    Outcome outcome{process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1};
    while (process.canReadLine())
      outcome.lines.push_back(nlohmann::json::parse(process.readLine().toStdString()));
    return outcome;
  }

  /// Throws, which fails the test, unless it succeeds.
  std::vector<nlohmann::json> operator()(const QStringList& arguments) const {
    auto outcome = attempt(arguments);
    if (outcome.status != 0)
      throw std::runtime_error((arguments.join(' ') + ": " + outcome.error()).toStdString());
    return std::move(outcome.lines);
  }
};

}  // namespace radask::test
