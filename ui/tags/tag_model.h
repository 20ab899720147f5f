#pragma once

#include <vector>

#include <QAbstractTableModel>

#include "app/imaging/image_info.h"

namespace radask::ui {

/// A file's DICOM attributes, one a row, with nesting shown by indentation.
class TagModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  enum Column { Number, Name, Vr, Value, ColumnCount };

  using QAbstractTableModel::QAbstractTableModel;

  void setTags(std::vector<Tag> tags);
  /// Hidden values do not leave the model, so a search cannot find them either.
  void setNamesHidden(bool hidden);

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  std::vector<Tag> tags_;
  bool namesHidden_ = false;
};

}  // namespace radask::ui
