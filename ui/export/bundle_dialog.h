#pragma once

#include "app/export/bundle/bundle.h"
#include "ui/review/dialogs/task_dialog.h"

class QLineEdit;

namespace radask::ui {

class ReviewContext;

/// Asks where a research bundle goes and what it holds, and writes it.
class BundleDialog : public TaskDialog {
  Q_OBJECT

 public:
  BundleDialog(QWidget* parent, const ReviewContext& context, const Filter& filter);

 private:
  QLayout* folderRow();
  QLayout* screeningRow();
  void screenPictures();
  void showPictures(std::vector<ScreenedPicture> pictures);
  void write();

  QString workspace_;
  BundleOptions options_;
  std::vector<ScreenedPicture> pictures_;  // those that are held back, or else all
  std::unique_ptr<QObject> screening_;
  QLineEdit* folder_;
  QLabel* standing_;
  QPushButton* look_;
};

}  // namespace radask::ui
