#pragma once

#include <QPixmap>

#include "ui/widgets/on_demand.h"

namespace radask::ui {

/// The thumbnails of files, made in the background.
class Thumbnails : public QObject {
  Q_OBJECT

 public:
  static constexpr int side = 52;

  explicit Thumbnails(QObject* parent = nullptr);

  /// None until it is ready; a null pixmap if the file cannot be read.
  std::optional<QPixmap> of(const QString& path);
  /// Lets the files that could not be read be tried again.
  void forgetFailures() { images_.forgetFailures(); }

 Q_SIGNALS:
  void ready();

 private:
  OnDemand<QString, QImage> images_;
};

}  // namespace radask::ui
