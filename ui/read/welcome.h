#pragma once

#include <QFrame>

namespace radask::ui {

/// What the Read page shows while nothing is open: what radask does, and images to try it on.
class Welcome : public QFrame {
  Q_OBJECT

 public:
  /// `waysIn` are offered as buttons, the first most prominently.
  explicit Welcome(const QList<QAction*>& waysIn);

 Q_SIGNALS:
  void sampleChosen(const QString& path);

 private:
  QWidget* sampleButton(const QString& title, const QString& fileName);
};

}  // namespace radask::ui
