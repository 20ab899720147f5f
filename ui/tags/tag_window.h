#pragma once

#include <memory>

#include <QDialog>

class QLabel;
class QLineEdit;
class QTreeView;

namespace radask {
class ImageFile;
}

namespace radask::ui {

class TagModel;
class Viewer;

/// A searchable list of the DICOM attributes behind a viewer's active slice. It follows as the user scrolls.
class TagWindow : public QDialog {
  Q_OBJECT

 public:
  explicit TagWindow(Viewer& viewer);

  void bringUp();

 private:
  void follow();

  Viewer& viewer_;
  TagModel* model_;
  QLineEdit* search_;
  QTreeView* table_;
  QLabel* notice_;
  std::shared_ptr<const ImageFile> file_;
  std::unique_ptr<QObject> reading_;  // owns the list on its way
};

}  // namespace radask::ui
