#pragma once

#include <QTextBrowser>

namespace radask::ui {

/// The manual that ships with radask, in a window of its own. It needs no network and no browser.
class ManualWindow : public QTextBrowser {
  Q_OBJECT

 public:
  explicit ManualWindow(QWidget* parent);

 protected:
  void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override;
  QVariant loadResource(int type, const QUrl& name) override;
};

}  // namespace radask::ui
