#include "ui/models/model_list.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>

#include "app/models/package.h"
#include "ui/models/import_dialog.h"
#include "ui/studies/change_workspace.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

ModelList::ModelList(QString workspaceFolder)
    : workspaceFolder_(std::move(workspaceFolder)), list_(new QTreeWidget) {
  list_->setHeaderLabels({tr("Model"), tr("From"), {}});
  list_->setAccessibleName(tr("Models"));
  list_->setRootIsDecorated(false);
  list_->header()->setStretchLastSection(false);
  list_->header()->setSectionResizeMode(QHeaderView::Stretch);
  list_->header()->setSectionResizeMode(2, QHeaderView::ResizeToContents);
  connect(list_, &QTreeWidget::currentItemChanged, this, &ModelList::announce);

  auto* layout = new QGridLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(list_, 0, 0, 1, 6);
  const auto addButton = [&](const QString& text, int row, int column, int span, auto run) {
    auto* button = new QPushButton(text);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    layout->addWidget(button, row, column, 1, span);
    connect(button, &QPushButton::clicked, this, run);
    return button;
  };
  activate_ = addButton(tr("Make active"), 1, 0, 3, [this] {
    changeActive([name = current().name](ModelStore& store) { store.activate(name); });
  });
  rollBack_ = addButton(tr("Roll back"), 1, 3, 3, [this] { changeActive(&ModelStore::rollBack); });
  addButton(tr("Import…"), 2, 0, 2, &ModelList::importModel);
  export_ = addButton(tr("Export…"), 2, 2, 2, &ModelList::exportCurrent);
  delete_ = addButton(tr("Delete…"), 2, 4, 2, &ModelList::deleteCurrent);
  activate_->setProperty("role", "primary");
  for (auto* button : {activate_, rollBack_, export_, delete_}) button->setEnabled(false);
}

void ModelList::refresh(const QString& name) {
  if (!name.isEmpty()) wanted_ = name;
  const auto read = [](Workspace& workspace) {
    const ModelStore store(workspace);
    return Listing{store.list(), store.previousName()};
  };
  whenDone(inWorkspace(workspaceFolder_, read), this, std::bind_front(&ModelList::show, this),
           std::bind_front(&ModelList::failed, this));
}

void ModelList::show(const Listing& listing) {
  models_ = listing.models;
  QStringList names;
  {
    const QSignalBlocker quietly(list_);
    list_->clear();
    for (const auto& model : models_) {
      auto* item =
          new QTreeWidgetItem(list_, {model.name, model.parent, model.active ? tr("active") : QString()});
      item->setToolTip(0, plainToolTip(model.name));
      if (names.isEmpty() || model.name == wanted_ || (model.active && !names.contains(wanted_)))
        list_->setCurrentItem(item);
      names << model.name;
    }
  }
  rollBack_->setEnabled(!listing.previous.isEmpty());
  rollBack_->setText(
      listing.previous.isEmpty()
          ? tr("Roll back")
          : tr("Roll back to %1").arg(fontMetrics().elidedText(listing.previous, Qt::ElideRight, 80)));
  Q_EMIT listed(names);
  announce();
}

const ModelEntry& ModelList::current() const { return models_.at(list_->currentIndex().row()); }

void ModelList::announce() {
  const auto& model = current();
  wanted_ = model.name;
  activate_->setEnabled(!model.active);
  export_->setEnabled(true);
  delete_->setEnabled(!model.active && model.name != starterName);
  Q_EMIT chosen(model);
}

void ModelList::changeActive(std::function<void(ModelStore&)> change) {
  const auto run = [change = std::move(change)](Workspace& workspace) {
    ModelStore store(workspace);
    change(store);
  };
  changeWorkspace(
      workspaceFolder_, run, this,
      [this] {
        Q_EMIT activeChanged();
        refresh();
      },
      std::bind_front(&ModelList::failed, this));
}

void ModelList::exportCurrent() {
  chooseNewFile(
      this, tr("Export the model"), current().name + '.' + packageSuffix,
      [this, name = current().name](const QString& path) {
        const auto tell = [=, this] {
          inform(this,
                 tr("Wrote %1.\n\nIt holds the answers that the model learned, without known names and IDs, "
                    "and sketches from which someone who has a picture can tell that it was used. It holds "
                    "no images, and none of your questions, paths, patients, notes or reviewers.")
                     .arg(path));
        };
        changeWorkspace(
            workspaceFolder_, [=](Workspace& workspace) { exportModel(workspace, name, path); }, this, tell,
            std::bind_front(&ModelList::failed, this));
      });
}

void ModelList::importModel() {
  choosePaths(this, tr("An exported model or a checkpoint"), QFileDialog::ExistingFile,
              [this](const QStringList& paths) {
                auto* dialog = new ImportDialog(this, workspaceFolder_, paths.first());
                connect(dialog, &ImportDialog::imported, this, &ModelList::refresh);
                dialog->open();
              });
}

void ModelList::deleteCurrent() {
  const auto name = current().name;
  confirm(this, tr("Delete %1 for good? Models made from it go on working.").arg(name),
          tr("Delete the model"), [=, this] {
            changeWorkspace(
                workspaceFolder_, [name](Workspace& workspace) { ModelStore(workspace).remove(name); }, this,
                [this] { refresh(); }, std::bind_front(&ModelList::failed, this));
          });
}

}  // namespace radask::ui
