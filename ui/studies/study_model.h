#pragma once

#include <memory>

#include <QAbstractItemModel>

#include "ui/studies/study_tree.h"

namespace radask::ui {

using SharedStudyTree = std::shared_ptr<const StudyTree>;

class StudyModel : public QAbstractItemModel {
  Q_OBJECT

 public:
  enum Role { DetailRole = Qt::UserRole, ThumbnailFileRole };

  using QAbstractItemModel::QAbstractItemModel;

  void setTree(SharedStudyTree tree);
  void setNamesHidden(bool hidden);

  [[nodiscard]] const StudyTree& tree() const { return *tree_; }
  [[nodiscard]] NodeKey keyOf(const QModelIndex& index) const { return nodeAt(index).key; }
  /// Invalid if there is no such row.
  [[nodiscard]] QModelIndex indexOf(const NodeKey& key) const { return indexAt(tree_->places.value(key)); }

  [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
  [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 1; }
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

 private:
  [[nodiscard]] const StudyNode& nodeAt(const QModelIndex& index) const {
    return tree_->nodes[index.internalId()];
  }
  [[nodiscard]] QModelIndex indexAt(int place) const;

  SharedStudyTree tree_ = std::make_shared<StudyTree>();
  bool namesHidden_ = false;
};

}  // namespace radask::ui
