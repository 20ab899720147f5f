#pragma once

#include <stop_token>

#include "app/pacs/pacs_server.h"
#include "ui/review/dialogs/task_dialog.h"

class QLineEdit;

namespace radask::ui {

/// Adds a server, or changes one that has a name, and tests it with an echo.
class ServerDialog : public TaskDialog {
  Q_OBJECT

 public:
  ServerDialog(QWidget* parent, const QString& workspaceFolder, const PacsServer& server);
  ~ServerDialog() override { testing_.request_stop(); }

 private:
  /// Each of these keeps its field and `value` in step.
  QWidget* textField(QString& value, const char* name, const QString& hint = {}, QLineEdit* field = nullptr);
  QWidget* numberField(int& value, const char* name, int highest);
  void addRetrievalRows();
  void addTlsRows();
  void addTestRow();

  PacsServer server_;
  std::stop_source testing_;
};

}  // namespace radask::ui
