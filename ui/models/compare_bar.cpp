#include "ui/models/compare_bar.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QPushButton>

#include "app/datasets/known_datasets.h"
#include "ui/studies/in_workspace.h"
#include "ui/train/add_dataset_button.h"
#include "ui/when_done.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

CompareBar::CompareBar(QString workspaceFolder)
    : workspaceFolder_(std::move(workspaceFolder)),
      old_(new QComboBox),
      new_(new QComboBox),
      dataset_(new QComboBox),
      compare_(new QPushButton(tr("Compare"))) {
  compare_->setProperty("role", "primary");
  dataset_->setPlaceholderText(tr("No data yet"));
  auto* add = new AddDatasetButton(workspaceFolder_);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  for (const auto& [title, box] : {std::pair{tr("Old"), old_}, {tr("New"), new_}, {tr("Data"), dataset_}}) {
    box->setAccessibleName(title);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    layout->addWidget(new QLabel(title));
    layout->addWidget(box, 1);
    connect(box, &QComboBox::currentIndexChanged, this, &CompareBar::updateButton);
  }
  layout->addWidget(add);
  layout->addWidget(compare_);

  connect(add, &AddDatasetButton::added, this, &CompareBar::refreshDatasets);
  connect(add, &AddDatasetButton::failed, this, &CompareBar::failed);
  connect(compare_, &QPushButton::clicked, this, [this] {
    Q_EMIT requested(old_->currentText(), new_->currentText(), dataset_->currentData().toString());
  });
  updateButton();
}

void CompareBar::setModels(const QStringList& names) {
  for (auto* box : {old_, new_}) {
    const auto chosen = box->currentText();
    box->clear();
    box->addItems(names);
    box->setCurrentText(chosen);
  }
}

void CompareBar::choose(const QString& oldModel, const QString& newModel) {
  old_->setCurrentText(oldModel);
  new_->setCurrentText(newModel);
}

void CompareBar::refreshDatasets(const QString& source) {
  const auto offer = [this, source](const std::vector<KnownDataset>& datasets) {
    const auto chosen = source.isEmpty() ? dataset_->currentData() : source;
    dataset_->clear();
    for (const auto& dataset : datasets) {
      dataset_->addItem(dataset.name, dataset.source);
      dataset_->setItemData(dataset_->count() - 1, plainToolTip(dataset.detail), Qt::ToolTipRole);
    }
    dataset_->setCurrentIndex(std::max(0, dataset_->findData(chosen)));
  };
  whenDone(inWorkspace(workspaceFolder_, &knownDatasets), this, offer,
           std::bind_front(&CompareBar::failed, this));
}

void CompareBar::updateButton() {
  compare_->setEnabled(dataset_->currentIndex() >= 0 && old_->currentIndex() != new_->currentIndex());
}

}  // namespace radask::ui
