#pragma once

#include <QDialog>

#include "app/privacy/screening.h"

class QLabel;

namespace radask::ui {

class MaskCanvas;

/// Shows pictures one by one, for the user to mask text in them or to say that there is none. It is accepted
/// when the last has been released, and deletes itself.
class ScreeningDialog : public QDialog {
  Q_OBJECT

 public:
  /// `pictures` is not empty. They are read from the workspace, unless the one picture's `pixels` are given.
  ScreeningDialog(QWidget* parent, QString workspaceFolder, std::vector<ScreenedPicture> pictures,
                  std::optional<Picture> pixels = {});

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void goTo(std::size_t place);
  void display(Picture pixels);
  void release();
  void hold();
  void reflect();
  void report(const QString& cause);

  QString workspaceFolder_;
  std::vector<ScreenedPicture> pictures_;
  std::size_t place_ = 0;
  std::optional<Picture> pixels_;     // of the picture in view
  std::unique_ptr<QObject> waiting_;  // owns a picture or a write that is on its way
  QLabel* heading_;
  QLabel* failure_;
  MaskCanvas* canvas_;
  QPushButton* back_;
  QPushButton* skip_;
  QPushButton* unmask_;
  QPushButton* hold_;
  QPushButton* release_;
};

}  // namespace radask::ui
