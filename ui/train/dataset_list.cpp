#include "ui/train/dataset_list.h"

#include <QBoxLayout>
#include <QListWidget>

#include "ui/train/add_dataset_button.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

DatasetList::DatasetList(const QString& workspaceFolder)
    : list_(new QListWidget),
      hint_(plainLabel(
          tr("Nothing here yet. Mark wrong answers and freeze them into a set on the Review page, or add "
             "a table with the columns image, question and answer."),
          "muted")) {
  list_->setAccessibleName(tr("Data"));
  list_->setSelectionMode(QAbstractItemView::NoSelection);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setFixedHeight(104);
  list_->hide();
  connect(list_, &QListWidget::itemChanged, this, &DatasetList::ticksChanged);

  auto* add = new AddDatasetButton(workspaceFolder);
  connect(add, &AddDatasetButton::failed, this, &DatasetList::failed);
  connect(add, &AddDatasetButton::added, this, [this](const QString& path) {
    toTick_ << path;
    Q_EMIT added();
  });

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(hint_);
  layout->addWidget(list_);
  layout->addWidget(add, 0, Qt::AlignLeft);
}

void DatasetList::setDatasets(const std::vector<KnownDataset>& datasets) {
  auto ticks = ticked();
  if (!datasets.empty() && !listed_.contains(datasets.front().source) && toTick_.isEmpty())
    ticks = {datasets.front().source};
  ticks += toTick_;
  list_->clear();
  listed_.clear();
  for (const auto& dataset : datasets) {
    auto* item = new QListWidgetItem(dataset.name);
    item->setToolTip(plainToolTip(dataset.detail));
    item->setCheckState(ticks.contains(dataset.source) ? Qt::Checked : Qt::Unchecked);
    list_->addItem(item);
    listed_ << dataset.source;
    toTick_.removeAll(dataset.source);
  }
  list_->setVisible(!datasets.empty());
  hint_->setVisible(datasets.empty());
}

QStringList DatasetList::ticked() const {
  QStringList sources;
  for (int row = 0; row < list_->count(); ++row) {
    if (list_->item(row)->checkState() == Qt::Checked) sources << listed_[row];
  }
  return sources;
}

}  // namespace radask::ui
