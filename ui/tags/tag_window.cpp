#include "ui/tags/tag_window.h"

#include <QLineEdit>
#include <QScrollBar>
#include <QSortFilterProxyModel>
#include <QTreeView>
#include <QVBoxLayout>
#include <QtConcurrentRun>

#include "ui/tags/tag_model.h"
#include "ui/viewer/viewer.h"
#include "ui/when_done.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

TagWindow::TagWindow(Viewer& viewer)
    : QDialog(&viewer),
      viewer_(viewer),
      model_(new TagModel(this)),
      search_(new QLineEdit),
      table_(new QTreeView),
      notice_(plainLabel({}, "muted")) {
  setWindowTitle(tr("DICOM tags"));
  resize(760, 560);
  search_->setPlaceholderText(tr("Search numbers, names and values"));
  search_->setClearButtonEnabled(true);

  auto* matches = new QSortFilterProxyModel(this);
  matches->setSourceModel(model_);
  matches->setFilterKeyColumn(-1);
  matches->setFilterCaseSensitivity(Qt::CaseInsensitive);
  table_->setModel(matches);
  table_->setRootIsDecorated(false);
  table_->setUniformRowHeights(true);
  table_->setAlternatingRowColors(true);
  table_->setColumnWidth(TagModel::Name, 280);
  table_->setColumnWidth(TagModel::Vr, 40);

  auto* layout = new QVBoxLayout(this);
  layout->addWidget(search_);
  layout->addWidget(table_, 1);
  layout->addWidget(notice_);
  connect(search_, &QLineEdit::textChanged, matches, &QSortFilterProxyModel::setFilterFixedString);
  connect(&viewer, &Viewer::activeViewChanged, this, &TagWindow::follow);
  connect(&viewer, &Viewer::optionsChanged, this, &TagWindow::follow);
}

void TagWindow::bringUp() {
  show();
  activateWindow();
  search_->setFocus();
  follow();
}

void TagWindow::follow() {
  if (!isVisible()) return;
  model_->setNamesHidden(viewer_.options().namesHidden);
  const auto& slice = viewer_.active().view().state().slice;
  if (const auto file = slice ? slice->file : nullptr; std::exchange(file_, file) == file) return;

  const auto list = [this](std::vector<Tag> tags, const QString& notice) {
    const int scrolledTo = table_->verticalScrollBar()->value();
    model_->setTags(std::move(tags));
    table_->doItemsLayout();
    table_->verticalScrollBar()->setValue(scrolledTo);
    notice_->setText(notice);
  };
  reading_ = std::make_unique<QObject>();
  if (!file_) return list({}, tr("No image is shown."));
  whenDone(
      QtConcurrent::run([file = file_] { return file->tags(); }), reading_.get(),
      [list](std::vector<Tag> tags) {
        const QString notice =
            tags.empty() ? tr("This file is not DICOM, so it has no tags.") : tr("%1 tags").arg(tags.size());
        list(std::move(tags), notice);
      },
      [list](const QString& cause) { list({}, cause); });
}

}  // namespace radask::ui
