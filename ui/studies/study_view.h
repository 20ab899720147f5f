#pragma once

#include <QTreeView>

#include "ui/studies/study_model.h"

namespace radask::ui {

class Thumbnails;

/// The tree of studies. It keeps what is unfolded, current and in view when the tree is loaded again.
class StudyView : public QTreeView {
  Q_OBJECT

 public:
  StudyView();

  [[nodiscard]] StudyModel& studies() const { return *model_; }
  void setTree(SharedStudyTree tree);
  /// Makes a series the current row, now or when it has been loaded.
  void reveal(qint64 seriesId);

 Q_SIGNALS:
  void seriesChosen(qint64 seriesId);

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  void choose(const QModelIndex& index);

  StudyModel* model_;
  Thumbnails* thumbnails_;
  QHash<NodeKey, bool> unfolded_;  // where the user has chosen
  std::optional<NodeKey> toReveal_;
};

}  // namespace radask::ui
