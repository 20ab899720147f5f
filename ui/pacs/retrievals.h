#pragma once

#include <deque>

#include <QObject>

#include "app/pacs/retrieval.h"

namespace radask::ui {

/// Retrieves studies in the background, one after another: a C-MOVE has one port.
class Retrievals : public QObject {
  Q_OBJECT

 public:
  Retrievals(QString workspaceFolder, QObject* parent);
  ~Retrievals() override { stop_.request_stop(); }

  /// Does nothing if that study is waiting already.
  void add(const PacsServer& server, const QString& uid);
  /// What has arrived stays.
  void cancel() { stop_.request_stop(); }
  [[nodiscard]] bool isRunning() const { return !waiting_.empty(); }

 Q_SIGNALS:
  void progressed(const QString& uid, int arrived, int expected);
  void ended(const QString& uid, const radask::Retrieval& retrieval);

 private:
  struct Order {
    PacsServer server;
    QString uid;
  };

  void startNext();
  void end(const Retrieval& retrieval);

  QString workspaceFolder_;
  std::deque<Order> waiting_;  // the first is under way
  std::stop_source stop_;
};

}  // namespace radask::ui
