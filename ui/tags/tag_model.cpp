#include "ui/tags/tag_model.h"

#include "ui/widgets/plain_text.h"

namespace radask::ui {

void TagModel::setTags(std::vector<Tag> tags) {
  beginResetModel();
  tags_ = std::move(tags);
  endResetModel();
}

void TagModel::setNamesHidden(bool hidden) {
  if (std::exchange(namesHidden_, hidden) == hidden || tags_.empty()) return;
  Q_EMIT dataChanged(index(0, Value), index(rowCount() - 1, Value));
}

int TagModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(tags_.size());
}

int TagModel::columnCount(const QModelIndex& parent) const { return parent.isValid() ? 0 : ColumnCount; }

QVariant TagModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  if (role == Qt::ToolTipRole && index.column() == Value) return plainToolTip(index.data().toString());
  if (role != Qt::DisplayRole) return {};
  const Tag& tag = tags_[index.row()];
  switch (index.column()) {
    case Number:
      return tag.number;
    case Name:
      return QString("   ").repeated(tag.depth) + tag.name;
    case Vr:
      return tag.vr;
    default:
      return namesHidden_ && tag.identifying ? tr("(hidden)") : tag.value;
  }
}

QVariant TagModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
  return QStringList{tr("Tag"), tr("Name"), tr("VR"), tr("Value")}.value(section);
}

}  // namespace radask::ui
