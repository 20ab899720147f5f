#pragma once

#include <functional>
#include <map>
#include <optional>

#include <QWidget>

class QHBoxLayout;
class QMenu;
class QStackedLayout;
class QToolButton;

namespace radask::ui {

/// In the order of the page bar. Ctrl+1 shows the first.
enum class Page { read, review, search, train, models };

/// The page bar, and under it the page that is chosen.
class Pages : public QWidget {
  Q_OBJECT

 public:
  Pages();

  /// Lists a page in the bar. `build` runs when the page is first needed, so that start-up pays for one page.
  void add(Page page, std::function<QWidget*()> build);
  /// Shows a page that has been added, and gives it the focus.
  QWidget& turnTo(Page page);
  /// Drops all that a page shows and remembers. It is built anew when it is next needed.
  void discard(Page page);
  /// At the right end of the bar. A menu that is for one page is greyed out on the others.
  void addMenu(QMenu* menu, std::optional<Page> onlyOn = {});
  [[nodiscard]] QWidget& current() const;

 Q_SIGNALS:
  void turned(Page page);

 private:
  struct Entry {
    QToolButton* tab = nullptr;
    std::function<QWidget*()> build;
    QWidget* widget = nullptr;
  };

  QHBoxLayout* tabs_;
  QStackedLayout* stack_;
  std::map<Page, Entry> entries_;
};

}  // namespace radask::ui
