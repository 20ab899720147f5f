#include "ui/pacs/server_bar.h"

#include <QComboBox>
#include <QPushButton>

#include "ui/pacs/server_dialog.h"
#include "ui/studies/change_workspace.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

ServerBar::ServerBar(QString workspaceFolder)
    : workspaceFolder_(std::move(workspaceFolder)), names_(new QComboBox) {
  names_->setAccessibleName(tr("Server"));
  names_->setMinimumWidth(380);
  names_->setPlaceholderText(tr("No server yet"));
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->addWidget(names_);
  const auto addButton = [&](const QString& text, bool needsServer, const std::function<void()>& run) {
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, run);
    if (needsServer)
      connect(this, &ServerBar::changed, button,
              [this, button] { button->setEnabled(chosen().has_value()); });
    row->addWidget(button);
  };
  addButton(tr("Add a server…"), false, [this] { edit({}); });
  addButton(tr("Change…"), true, [this] { edit(chosen().value()); });
  addButton(tr("Remove…"), true, [this] { confirmRemoval(); });
  row->addStretch();
  connect(names_, &QComboBox::activated, this, &ServerBar::changed);
}

std::optional<PacsServer> ServerBar::chosen() const {
  return servers_.empty() ? std::nullopt : std::optional(servers_.at(names_->currentIndex()));
}

void ServerBar::reload() {
  const auto list = [this](const std::vector<PacsServer>& servers) {
    servers_ = servers;
    names_->clear();
    for (const auto& server : servers)
      names_->addItem(
          joined({server.name, server.address(), server.tls.enabled ? tr("TLS") : tr("not encrypted")}));
    names_->setCurrentIndex(0);
    Q_EMIT changed();
  };
  whenDone(inWorkspace(workspaceFolder_, [](Workspace& workspace) { return SavedServers(workspace).list(); }),
           this, list, [this](const QString& cause) { Q_EMIT failed(cause); });
}

void ServerBar::edit(const PacsServer& server) {
  auto* dialog = new ServerDialog(this, workspaceFolder_, server);
  connect(dialog, &QDialog::accepted, this, &ServerBar::reload);
  dialog->open();
}

void ServerBar::confirmRemoval() {
  const auto name = chosen().value().name;
  confirm(this, tr("Remove the server “%1”? Studies that came from it stay.").arg(name),
          tr("Remove the server"), [this, name] {
            changeWorkspace(
                workspaceFolder_, [name](Workspace& workspace) { SavedServers(workspace).remove(name); },
                this, [this] { reload(); }, [this](const QString& cause) { Q_EMIT failed(cause); });
          });
}

}  // namespace radask::ui
