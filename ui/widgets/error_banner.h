#pragma once

#include <QFrame>

class QLabel;

namespace radask::ui {

/// A failure, shown in place until it is dismissed, so that nothing modal interrupts reading.
class ErrorBanner : public QFrame {
  Q_OBJECT

 public:
  explicit ErrorBanner(QWidget* parent = nullptr);

  void report(const QString& cause);

 private:
  QLabel* message_;
};

}  // namespace radask::ui
