#include "ui/train/training_form.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QRadioButton>
#include <QRegularExpression>
#include <QVBoxLayout>

#include "app/jobs/preset.h"
#include "app/models/model_store.h"
#include "ui/studies/in_workspace.h"
#include "ui/train/advanced_settings.h"
#include "ui/train/dataset_list.h"
#include "ui/when_done.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

constexpr std::array presets{"quick", "standard", "full"};

}  // namespace

struct TrainingForm::Choices {
  std::vector<ModelEntry> models;
  std::vector<KnownDataset> datasets;
  QString freeName;
  QMap<QString, QMap<QString, QString>> presetValues;
};

TrainingForm::TrainingForm(QString workspaceFolder)
    : workspaceFolder_(std::move(workspaceFolder)),
      base_(new QComboBox),
      datasets_(new DatasetList(workspaceFolder_)),
      effort_(new QButtonGroup(this)),
      experiment_(new QComboBox),
      name_(new QLineEdit),
      advanced_(new AdvancedSettings) {
  base_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  name_->setObjectName("modelName");
  auto* unfold = new QCheckBox(tr("Advanced"));
  advanced_->hide();

  auto* layout = new QVBoxLayout(this);
  const auto addSection = [&](const QString& heading, QWidget* content) {
    content->setAccessibleName(heading);
    layout->addWidget(plainLabel(heading, "heading"));
    layout->addWidget(content);
    layout->addSpacing(10);
  };
  addSection(tr("Start from"), base_);
  addSection(tr("Learn from"), datasets_);
  addSection(tr("Effort"), effortButtons());
  addSection(tr("Name of the new model"), name_);
  layout->addWidget(unfold);
  layout->addWidget(advanced_);

  connect(unfold, &QCheckBox::toggled, advanced_, &QWidget::setVisible);
  connect(base_, &QComboBox::activated, this, &TrainingForm::announce);
  connect(experiment_, &QComboBox::activated, this, &TrainingForm::announce);
  connect(datasets_, &DatasetList::ticksChanged, this, &TrainingForm::announce);
  connect(effort_, &QButtonGroup::idClicked, this, &TrainingForm::announce);
  connect(advanced_, &AdvancedSettings::edited, this, &TrainingForm::announce);
  connect(datasets_, &DatasetList::added, this, &TrainingForm::refresh);
  connect(datasets_, &DatasetList::failed, this, &TrainingForm::failed);
}

QWidget* TrainingForm::effortButtons() {
  auto* box = new QWidget;
  auto* layout = new QVBoxLayout(box);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  const auto add = [&](const QString& title, const QString& help) {
    auto* button = new QRadioButton(title);
    effort_->addButton(button, static_cast<int>(effort_->buttons().size()));
    auto* caption = plainLabel(help, "caption");
    caption->setContentsMargins(22, 0, 0, 4);
    layout->addWidget(button);
    layout->addWidget(caption);
  };
  add(tr("Quick"), tr("The answer head alone. Start with this."));
  add(tr("Standard"), tr("Also the fusion, and low-rank adapters that let it see new things."));
  add(tr("Full"), tr("Every weight. For large sets, best on a GPU."));
  add(tr("Experiment"), tr("Pre-training, a classifier, or an experiment of the M3AE or MMBERT paper."));
  experiment_->setObjectName("experiment");
  experiment_->setAccessibleName(tr("Preset"));
  layout->addWidget(experiment_);
  effort_->button(0)->setChecked(true);
  return box;
}

void TrainingForm::refresh() {
  const auto lookUp = [](Workspace& workspace) {
    Choices choices{ModelStore(workspace).list(), knownDatasets(workspace), freeModelName(workspace)};
    for (const auto& preset : presetNames()) choices.presetValues[preset] = settingsOfPreset(preset);
    return choices;
  };
  whenDone(inWorkspace(workspaceFolder_, lookUp), this, std::bind_front(&TrainingForm::offer, this),
           std::bind_front(&TrainingForm::failed, this));
}

void TrainingForm::suggestNextName() {
  name_->setModified(false);
  refresh();
}

void TrainingForm::offer(const Choices& choices) {
  auto chosen = base_->currentText();
  base_->clear();
  for (const auto& model : choices.models) {
    base_->addItem(model.name, model.name);
    if (model.active && std::exchange(active_, model.name) != model.name) chosen = model.name;
  }
  base_->addItem(tr("Public encoders (a new model)"));
  base_->setCurrentText(base_->findText(chosen) >= 0 ? chosen : active_);
  datasets_->setDatasets(choices.datasets);
  if (!name_->isModified()) name_->setText(choices.freeName);
  presetValues_ = choices.presetValues;
  if (experiment_->count() == 0)
    experiment_->addItems(presetValues_.keys().filter(QRegularExpression("^(m3ae|mmbert|classify)")));
  announce();
}

bool TrainingForm::runsExperiment() const { return std::cmp_equal(effort_->checkedId(), presets.size()); }

QString TrainingForm::preset() const {
  return runsExperiment() ? experiment_->currentText() : presets.at(effort_->checkedId());
}

void TrainingForm::announce() {
  if (base_->count() > 0 && !base_->currentData().isValid())
    effort_->button(presets.size())->setChecked(true);
  experiment_->setVisible(runsExperiment());
  advanced_->setDefaults(presetValues_.value(preset()));
  Q_EMIT changed();
}

TrainingRequest TrainingForm::request() const {
  return {.datasets = datasets_->ticked(),
          .name = name_->text().trimmed(),
          .from = base_->currentData().toString(),
          .preset = preset(),
          .settings = advanced_->typedValues(),
          .thenCompare = !runsExperiment()};
}

}  // namespace radask::ui
