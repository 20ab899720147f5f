#include "ui/studies/study_model.h"

#include "ui/widgets/plain_text.h"

namespace radask::ui {

void StudyModel::setTree(SharedStudyTree tree) {
  beginResetModel();
  tree_ = std::move(tree);
  endResetModel();
}

void StudyModel::setNamesHidden(bool hidden) {
  Q_EMIT layoutAboutToBeChanged();  // one signal for every row at every depth
  namesHidden_ = hidden;
  Q_EMIT layoutChanged();
}

QModelIndex StudyModel::indexAt(int place) const {
  return place == 0 ? QModelIndex() : createIndex(tree_->nodes[place].row, 0, place);
}

QModelIndex StudyModel::index(int row, int column, const QModelIndex& parent) const {
  return hasIndex(row, column, parent) ? indexAt(nodeAt(parent).children[row]) : QModelIndex();
}

QModelIndex StudyModel::parent(const QModelIndex& child) const { return indexAt(nodeAt(child).parent); }

int StudyModel::rowCount(const QModelIndex& parent) const {
  return static_cast<int>(nodeAt(parent).children.size());
}

QVariant StudyModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const StudyNode& node = nodeAt(index);
  const Caption& caption = namesHidden_ ? node.anonymous : node.caption;
  switch (role) {
    case Qt::DisplayRole:
      return caption.title;
    case DetailRole:
      return caption.detail;
    case Qt::ToolTipRole:
      return plainToolTip(joined({caption.title, caption.detail}, "\n"));
    case ThumbnailFileRole:
      return node.thumbnailFile;
    default:
      return {};
  }
}

}  // namespace radask::ui
