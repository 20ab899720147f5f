#include "ui/pacs/server_dialog.h"

#include <utility>

#include <QCheckBox>
#include <QComboBox>
#include <QIntValidator>
#include <QPushButton>

#include "app/pacs/finding.h"
#include "ui/widgets/path_field.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

constexpr int highestPort = 65535;

QWidget* beside(QWidget* wide, const QString& label, QWidget* narrow) {
  auto* row = new QHBoxLayout(new QWidget);
  row->setContentsMargins({});
  row->addWidget(wide, 1);
  row->addWidget(new QLabel(label));
  row->addWidget(narrow);
  return row->parentWidget();
}

}  // namespace

ServerDialog::ServerDialog(QWidget* parent, const QString& workspaceFolder, const PacsServer& server)
    : TaskDialog(parent, workspaceFolder,
                 server.name.isEmpty() ? tr("Add a server") : tr("Change the server"), tr("Save")),
      server_(server) {
  auto* name = textField(server_.name, "serverName", tr("As you call it"));
  form().addRow(tr("Name"), name);
  form().addRow(tr("Host"), beside(textField(server_.host, "host", tr("Name or IPv4 address")), tr("Port"),
                                   numberField(server_.port, "port", highestPort)));
  form().addRow(tr("Its AE title"), textField(server_.calledTitle, "called"));
  form().addRow(tr("radask's AE title"), beside(textField(server_.callingTitle, "calling"), tr("Time-out, s"),
                                                numberField(server_.timeoutSeconds, "timeout", 3600)));
  addRetrievalRows();
  addTlsRows();
  addTestRow();
  name->setFocus();
  connect(this, &TaskDialog::submitted, this, [this, replaced = server.name] {
    run(
        [changed = server_, replaced](Workspace& workspace, const TaskProgress& /*progress*/) {
          SavedServers(workspace).save(changed, replaced);
          return true;
        },
        [](bool /*saved*/) {});
  });
}

QWidget* ServerDialog::textField(QString& value, const char* name, const QString& hint, QLineEdit* field) {
  if (field == nullptr) field = new QLineEdit;
  field->setObjectName(name);
  field->setText(value);
  field->setPlaceholderText(hint);
  connect(field, &QLineEdit::textChanged, this, [&value](const QString& text) { value = text.trimmed(); });
  return field;
}

QWidget* ServerDialog::numberField(int& value, const char* name, int highest) {
  auto* field = new QLineEdit(QString::number(value));
  field->setObjectName(name);
  field->setFixedWidth(70);
  auto* digits = new QIntValidator(1, highest, field);
  digits->setLocale(QLocale::c());
  field->setValidator(digits);
  connect(field, &QLineEdit::textChanged, this, [&value](const QString& text) { value = text.toInt(); });
  return field;
}

void ServerDialog::addRetrievalRows() {
  auto* method = new QComboBox;
  method->addItems({tr("C-GET if offered, else C-MOVE"), tr("C-GET"), tr("C-MOVE")});
  auto* move = beside(textField(server_.sender, "sender", tr("The same host")), tr("To port"),
                      numberField(server_.listenPort, "listenPort", highestPort));
  form().addRow(tr("Retrieve by"), method);
  form().addRow(tr("C-MOVE sends from"), move);
  connect(method, &QComboBox::currentIndexChanged, this, [this, move](int place) {
    server_.method = static_cast<RetrieveMethod>(place);
    form().setRowVisible(move, server_.method != RetrieveMethod::Get);
  });
  method->setCurrentIndex(std::to_underlying(server_.method));
}

void ServerDialog::addTlsRows() {
  auto& tls = server_.tls;
  auto* enabled = new QCheckBox(tr("Encrypt with TLS"));
  form().addRow(QString(), enabled);
  const auto addFile = [&](const QString& label, QString& path, const char* name, const QString& hint) {
    auto* field = textField(path, name, hint, pathField(label, QFileDialog::ExistingFile));
    form().addRow(label, field);
    form().setRowVisible(field, false);
    connect(enabled, &QCheckBox::toggled, this, [this, field](bool on) { form().setRowVisible(field, on); });
  };
  addFile(tr("Trusted certificate"), tls.trusted, "trusted", tr("The server's or its authority's (PEM)"));
  addFile(tr("radask's certificate"), tls.certificate, "certificate",
          tr("If it asks for one, and for C-MOVE"));
  addFile(tr("Its key"), tls.key, "key", {});
  connect(enabled, &QCheckBox::toggled, this, [&tls](bool on) { tls.enabled = on; });
  enabled->setChecked(tls.enabled);
}

void ServerDialog::addTestRow() {
  auto* test = new QPushButton(tr("Test"));
  test->setAutoDefault(false);
  auto* outcome = plainLabel(tr("Asks the server for an echo."), "muted");
  form().addRow(test, outcome);
  connect(test, &QPushButton::clicked, this, [=, this] {
    test->setEnabled(false);
    outcome->setText(tr("Connecting…"));
    const auto tell = [=](const QString& text) {
      test->setEnabled(true);
      outcome->setText(text);
    };
    const auto ask = [server = server_, stop = testing_.get_token()] {
      echo(server, stop);
      return tr("%1 answered.").arg(server.address());
    };
    whenDone(QtConcurrent::run(ask), this, tell, [=, this](const QString& cause) {
      tell(tr("It failed."));
      report(cause);
    });
    report({});
  });
}

}  // namespace radask::ui
