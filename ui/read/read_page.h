#pragma once

#include <QWidget>

class QStackedLayout;
class QToolBar;
class QVBoxLayout;

namespace radask {
class Assistant;
struct PictureRequest;
}  // namespace radask

namespace radask::ui {

class Conversation;
class ErrorBanner;
class Imports;
class PacsWindow;
class Preferences;
class ReviewContext;
class SeriesOpener;
class StudyBrowser;
class Viewer;

/// Studies on the left, the viewer in the middle, questions on the right.
class ReadPage : public QWidget {
  Q_OBJECT

 public:
  ReadPage(Assistant& assistant, const QString& workspaceFolder, Preferences& preferences,
           ReviewContext& reviewing);

  /// Imports files, folders and zips, and shows the first image among them.
  void open(const QStringList& paths);
  /// Shows a picture next to the one in view, which stays active. Nothing is imported.
  void openBeside(const PictureRequest& picture);
  /// Stops showing a patient who has been removed.
  void followRemoval();

  [[nodiscard]] Viewer& viewer() const { return *viewer_; }
  void addUnderViewer(QWidget* widget);

 Q_SIGNALS:
  void libraryEdited();
  void patientRemovalRequested(qint64 patient);
  /// The active viewport's, or null.
  void conversationShown(radask::ui::Conversation* conversation);

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QList<QAction*> addWaysIn();
  QAction* addPacs(const QString& workspaceFolder, const Preferences& preferences);
  QAction* addBrowserSwitch();
  QAction* addNameSwitch(Preferences& preferences);
  void layOut(const QList<QToolBar*>& toolBars, QWidget* askPanel);
  void followViewer();
  void focusViewer();

  Viewer* viewer_;
  Imports* imports_;
  SeriesOpener* opener_;
  StudyBrowser* browser_;
  ErrorBanner* banner_;
  QStackedLayout* centre_;
  QVBoxLayout* middle_ = nullptr;
  PacsWindow* pacs_ = nullptr;  // until it is first asked for
};

}  // namespace radask::ui
