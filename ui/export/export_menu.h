#pragma once

#include <QMenu>
#include <QPointer>

class QMainWindow;

namespace radask {
struct Figure;
class Workspace;
enum class Identity;
}  // namespace radask

namespace radask::ui {

class Conversation;
class ReviewContext;

/// Figures and DICOM results of the Read page's active view, and the research bundle.
class ExportMenu : public QMenu {
  Q_OBJECT

 public:
  /// The figures' keys work while the focus is inside `readPage`.
  ExportMenu(QMainWindow& window, QWidget& readPage, ReviewContext& context);

  /// The active viewport's, or null.
  void follow(Conversation* conversation);

 private:
  using Write = std::function<void(Workspace&, const Figure&, const QString& path)>;

  /// Has the user look for burned-in text first, if need be.
  void withFigure(Identity identity, const std::function<void(const Figure&)>& use);
  void copy();
  void save(Identity identity, const QString& title, const QString& suggestedName, const Write& write);
  void saveAsDicom(Identity identity);
  void tell(const QString& news);
  void fail(const QString& cause);

  QMainWindow& window_;
  QWidget& readPage_;
  ReviewContext& context_;
  QPointer<Conversation> conversation_;
};

}  // namespace radask::ui
