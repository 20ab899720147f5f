#pragma once

#include <QWidget>

class QMenu;
class QStackedLayout;
class QToolBar;
class QVBoxLayout;

namespace radask {
class Assistant;
struct PictureName;
struct PictureRequest;
}  // namespace radask

namespace radask::ui {

class Conversation;
class ErrorBanner;
class Imports;
class PacsWindow;
class Preferences;
class RecentMenu;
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
  void openNamed(const PictureName& picture);
  /// Stops showing a patient who has been removed.
  void followRemoval();

  [[nodiscard]] Viewer& viewer() const { return *viewer_; }
  void addUnderViewer(QWidget* widget);
  /// The commands that bring images in.
  [[nodiscard]] const QList<QAction*>& waysIn() const { return waysIn_; }
  [[nodiscard]] QMenu* viewMenu() const { return viewMenu_; }

 Q_SIGNALS:
  /// One of the ways in has been taken, perhaps from another page.
  void wanted();
  void libraryEdited();
  void patientRemovalRequested(qint64 patient);
  /// The active viewport's, or null.
  void conversationShown(radask::ui::Conversation* conversation);

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QList<QAction*> addWaysIn();
  QAction* addPacs(const QString& workspaceFolder, const Preferences& preferences);
  QAction* addBrowserSwitch(Preferences& preferences);
  QAction* addNameSwitch(Preferences& preferences);
  void layOut(const QList<QToolBar*>& toolBars, QWidget* askPanel, Preferences& preferences);
  void showSeries(qint64 seriesId);
  void followViewer();
  void focusViewer();

  Viewer* viewer_;
  Imports* imports_;
  SeriesOpener* opener_;
  StudyBrowser* browser_;
  ErrorBanner* banner_;
  QStackedLayout* centre_;
  RecentMenu* recent_;
  QMenu* viewMenu_;
  QList<QAction*> waysIn_;
  QVBoxLayout* middle_ = nullptr;
  PacsWindow* pacs_ = nullptr;  // until it is first asked for
};

}  // namespace radask::ui
