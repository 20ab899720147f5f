#include "ui/studies/study_view.h"

#include <QKeyEvent>
#include <QScrollBar>

#include "ui/studies/study_delegate.h"
#include "ui/studies/thumbnails.h"

namespace radask::ui {
namespace {

/// Up to this many studies are shown unfolded.
constexpr int fewStudies = 12;

}  // namespace

StudyView::StudyView() : model_(new StudyModel(this)), thumbnails_(new Thumbnails(this)) {
  setAccessibleName(tr("Studies"));
  setModel(model_);
  setItemDelegate(new StudyDelegate(*thumbnails_, this));
  setHeaderHidden(true);
  setIndentation(14);
  setExpandsOnDoubleClick(false);  // one click does
  connect(thumbnails_, &Thumbnails::ready, viewport(), qOverload<>(&QWidget::update));
  connect(this, &QTreeView::expanded, this,
          [this](const QModelIndex& index) { unfolded_[model_->keyOf(index)] = true; });
  connect(this, &QTreeView::collapsed, this,
          [this](const QModelIndex& index) { unfolded_[model_->keyOf(index)] = false; });
}

void StudyView::setTree(SharedStudyTree tree) {
  const auto current = currentIndex().isValid() ? std::optional(model_->keyOf(currentIndex())) : std::nullopt;
  const int scrolledTo = verticalScrollBar()->value();
  thumbnails_->forgetFailures();
  model_->setTree(std::move(tree));
  {
    const QSignalBlocker notTheUsersChoice(this);
    if (model_->tree().studyCount <= fewStudies) expandAll();
    for (const auto& [key, unfolded] : unfolded_.asKeyValueRange())
      setExpanded(model_->indexOf(key), unfolded);
  }
  setAutoScroll(false);
  if (current) setCurrentIndex(model_->indexOf(*current));
  setAutoScroll(true);
  doItemsLayout();
  verticalScrollBar()->setValue(scrolledTo);
  if (toReveal_) reveal(toReveal_->second);
}

void StudyView::reveal(qint64 seriesId) {
  toReveal_ = {Level::Series, seriesId};
  const QModelIndex index = model_->indexOf(*toReveal_);
  setCurrentIndex(index);
  if (!index.isValid()) return;
  scrollTo(index);  // which unfolds its parents
  toReveal_.reset();
}

void StudyView::choose(const QModelIndex& index) {
  if (!index.isValid()) return;
  const auto [level, id] = model_->keyOf(index);
  if (level == Level::Series) {
    Q_EMIT seriesChosen(id);
    return;
  }
  setExpanded(index, !isExpanded(index));
  if (level == Level::Patient && isExpanded(index)) expand(model_->index(0, 0, index));  // the newest study
}

void StudyView::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) return choose(currentIndex());
  QTreeView::keyPressEvent(event);
}

void StudyView::mouseReleaseEvent(QMouseEvent* event) {
  QTreeView::mouseReleaseEvent(event);
  const QModelIndex index = indexAt(event->pos());
  // Not by `clicked`, which comes for any button. The arrow, left of the row's rectangle, folds by itself.
  if (event->button() == Qt::LeftButton && visualRect(index).contains(event->pos())) choose(index);
}

}  // namespace radask::ui
