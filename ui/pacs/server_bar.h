#pragma once

#include <QWidget>

#include "app/pacs/pacs_server.h"

class QComboBox;

namespace radask::ui {

/// Chooses among the saved servers, and adds, changes and removes them.
class ServerBar : public QWidget {
  Q_OBJECT

 public:
  explicit ServerBar(QString workspaceFolder);

  /// None while no server is saved.
  [[nodiscard]] std::optional<PacsServer> chosen() const;
  void reload();

 Q_SIGNALS:
  void changed();
  void failed(const QString& cause);

 private:
  void edit(const PacsServer& server);
  void confirmRemoval();

  QString workspaceFolder_;
  QComboBox* names_;
  std::vector<PacsServer> servers_;
};

}  // namespace radask::ui
