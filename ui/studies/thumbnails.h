#pragma once

#include <QCache>
#include <QObject>
#include <QPixmap>

namespace radask::ui {

/// Makes thumbnails in the background, one at a time and the last asked for first: those are still in view.
class Thumbnails : public QObject {
  Q_OBJECT

 public:
  static constexpr int side = 52;

  using QObject::QObject;

  /// None until it is ready; a null pixmap if the file cannot be read.
  std::optional<QPixmap> of(const QString& path);
  /// Lets the files that could not be read be tried again.
  void forgetFailures();

 Q_SIGNALS:
  void ready();

 private:
  void makeNext();

  QCache<QString, QPixmap> made_{1000};
  QStringList wanted_;
  QString making_;
};

}  // namespace radask::ui
