#include "ui/settings_dialog.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>
#include <QThread>

#include "ui/preferences.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

template <typename Enum>
QComboBox* choiceOf(Enum chosen, std::initializer_list<std::pair<Enum, QString>> choices) {
  auto* box = new QComboBox;
  for (const auto& [value, text] : choices) box->addItem(text, std::to_underlying(value));
  box->setCurrentIndex(std::max(0, box->findData(std::to_underlying(chosen))));
  return box;
}

}  // namespace

SettingsDialog::SettingsDialog(Preferences& preferences, QWidget* parent) : QDialog(parent) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(tr("Settings"));
  const Runtime stored = preferences.runtime();
  auto* device =
      choiceOf(stored.device, {{Device::Auto, tr("The GPU, if there is one")}, {Device::Cpu, tr("The CPU")}});
  auto* precision =
      choiceOf(stored.precision, {{Precision::Auto, tr("Usual: bf16 where the hardware has it")},
                                  {Precision::Fp32, tr("Exact: fp32, slower")},
                                  {Precision::Int8, tr("Fastest: int8 on the CPU; changes some answers")}});
  precision->setObjectName("precision");
  auto* threads = new QSpinBox;
  threads->setRange(0, QThread::idealThreadCount());
  threads->setSpecialValueText(tr("One for each core"));
  threads->setValue(stored.threads);

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->addButton(tr("Save and reopen"), QDialogButtonBox::AcceptRole)->setProperty("role", "primary");
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(buttons, &QDialogButtonBox::accepted, this, [=, this, &preferences] {
    preferences.setRuntime({static_cast<Device>(device->currentData().toInt()),
                            static_cast<Precision>(precision->currentData().toInt()), threads->value()});
    accept();
  });

  auto* form = new QFormLayout(this);
  form->addRow(tr("Run on"), device);
  form->addRow(tr("Precision"), precision);
  form->addRow(tr("Threads"), threads);
  form->addRow(
      plainLabel(tr("The window closes and opens again. Jobs go on as they were started."), "muted"));
  form->addRow(buttons);
}

}  // namespace radask::ui
