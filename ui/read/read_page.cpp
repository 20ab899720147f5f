#include "ui/read/read_page.h"

#include <algorithm>

#include <QKeyEvent>
#include <QLineEdit>
#include <QSplitter>
#include <QStackedLayout>
#include <QVBoxLayout>

#include "app/datasets/question.h"
#include "ui/asking/ask_panel.h"
#include "ui/pacs/pacs_window.h"
#include "ui/preferences.h"
#include "ui/read/recent_menu.h"
#include "ui/read/series_opener.h"
#include "ui/read/welcome.h"
#include "ui/review/verdict_bar.h"
#include "ui/studies/imports.h"
#include "ui/studies/study_browser.h"
#include "ui/viewer/hold_to_hide.h"
#include "ui/viewer/viewer.h"
#include "ui/viewer/viewer_tool_bar.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/error_banner.h"

namespace radask::ui {
namespace {

QToolBar* labelledBar(const QList<QAction*>& actions) {
  auto* bar = new QToolBar;
  bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  bar->addActions(actions);
  return bar;
}

}  // namespace

ReadPage::ReadPage(Assistant& assistant, const QString& workspaceFolder, Preferences& preferences,
                   ReviewContext& reviewing)
    : viewer_(new Viewer),
      imports_(new Imports(workspaceFolder, this)),
      opener_(new SeriesOpener(workspaceFolder, *imports_, *viewer_)),
      browser_(new StudyBrowser(workspaceFolder, *imports_)),
      banner_(new ErrorBanner),
      centre_(new QStackedLayout),
      recent_(new RecentMenu(workspaceFolder, preferences, this)),
      viewMenu_(new QMenu(tr("View"), this)) {
  const QList<QAction*> waysIn = addWaysIn() << addPacs(workspaceFolder, preferences);
  waysIn_ = waysIn + QList{recent_->menuAction()};
  for (const auto* way : waysIn) connect(way, &QAction::triggered, this, &ReadPage::wanted);
  auto* welcome = new Welcome(waysIn);
  auto* askPanel = new AskPanel(assistant, *viewer_);
  auto* verdicts = new VerdictBar(reviewing, *this);
  askPanel->addUnderAnswers(verdicts);
  connect(askPanel, &AskPanel::conversationShown, verdicts, &VerdictBar::follow);
  connect(askPanel, &AskPanel::conversationShown, this, &ReadPage::conversationShown);
  centre_->addWidget(welcome);
  centre_->addWidget(viewer_);
  auto* studies = addBrowserSwitch(preferences);
  auto* names = addNameSwitch(preferences);
  auto* viewerTools = new ViewerToolBar(*viewer_, preferences);
  layOut({labelledBar(QList{studies} + waysIn), viewerTools, labelledBar({names})}, askPanel, preferences);

  new HoldToHide(viewer_, [this](bool held) { viewer_->setOption(&ViewOptions::overlaysHidden, held); });
  viewMenu_->addActions({names,
                         addCommand(*this, {.text = tr("Ask a question"), .key = Qt::CTRL | Qt::Key_L},
                                    [askPanel] { askPanel->startTyping(); }),
                         addCommand(*viewer_, {.text = tr("Previous series"), .key = Qt::Key_Left},
                                    [this] { opener_->openNeighbour(-1); }),
                         addCommand(*viewer_, {.text = tr("Next series"), .key = Qt::Key_Right},
                                    [this] { opener_->openNeighbour(1); })});
  viewMenu_->addMenu(viewerTools->menu());

  connect(welcome, &Welcome::sampleChosen, this, [this](const QString& path) { open({path}); });
  connect(browser_, &StudyBrowser::seriesChosen, this, &ReadPage::showSeries);
  connect(recent_, &RecentMenu::seriesChosen, this, &ReadPage::wanted);
  connect(recent_, &RecentMenu::seriesChosen, this, &ReadPage::showSeries);
  connect(browser_, &StudyBrowser::libraryEdited, opener_, qOverload<>(&SeriesOpener::catchUp));
  connect(browser_, &StudyBrowser::libraryEdited, this, &ReadPage::libraryEdited);
  connect(browser_, &StudyBrowser::patientRemovalRequested, this, &ReadPage::patientRemovalRequested);
  connect(browser_, &StudyBrowser::failed, banner_, &ErrorBanner::report);
  connect(viewer_, &Viewer::activeStackChanged, this, &ReadPage::followViewer);
  for (const auto* viewport : viewer_->viewports()) {
    connect(viewport, &Viewport::openingFailed, banner_, &ErrorBanner::report);
  }
}

QList<QAction*> ReadPage::addWaysIn() {
  const auto addChooser = [this](const Command& command, const QString& brief, QFileDialog::FileMode mode) {
    auto* action = addCommand(*this, command, [this, title = command.text.chopped(1), mode] {
      choosePaths(this, title, mode, [this](const QStringList& paths) { open(paths); });
    });
    action->setIconText(brief);  // the tool bars must fit a small screen
    return action;
  };
  return {
      addChooser({tr("Open files…"), "open", QKeySequence::Open}, tr("Files"), QFileDialog::ExistingFiles),
      addChooser({tr("Open folder…"), "folder", Qt::CTRL | Qt::SHIFT | Qt::Key_O}, tr("Folder"),
                 QFileDialog::Directory)};
}

QAction* ReadPage::addPacs(const QString& workspaceFolder, const Preferences& preferences) {
  return addCommand(*this, {tr("PACS…"), "pacs", Qt::CTRL | Qt::SHIFT | Qt::Key_P}, [=, this, &preferences] {
    if (pacs_ == nullptr) {
      pacs_ = new PacsWindow(workspaceFolder, this);
      pacs_->setNamesHidden(preferences.namesHidden());
      connect(pacs_, &PacsWindow::failed, banner_, &ErrorBanner::report);
      connect(pacs_, &PacsWindow::retrieved, this, [this](const QStringList& files) {
        browser_->followEdit();
        // It never takes the place of what the user is reading.
        if (auto& view = viewer_->active(); !view.stack() && !view.isOpening())
          opener_->openPicture({files[files.size() / 2]}, view);
      });
    }
    pacs_->show();
    pacs_->activateWindow();
  });
}

QAction* ReadPage::addBrowserSwitch(Preferences& preferences) {
  auto* shown =
      addSwitch(*this, {tr("Studies"), "studies", Qt::CTRL | Qt::Key_B}, [this, &preferences](bool on) {
        preferences.setStudiesShown(on);
        browser_->setVisible(on);
      });
  shown->setChecked(true);
  if (!preferences.studiesShown()) shown->trigger();
  const auto search = [this, shown] {
    if (!shown->isChecked()) shown->trigger();
    browser_->startSearch();
  };
  viewMenu_->addActions(
      {shown, addCommand(*this, {.text = tr("Find a study"), .key = QKeySequence::Find}, search)});
  return shown;
}

QAction* ReadPage::addNameSwitch(Preferences& preferences) {
  auto* hidden = addSwitch(*this, {tr("Hide names"), "hide-names", Qt::CTRL | Qt::SHIFT | Qt::Key_H},
                           [this, &preferences](bool on) {
                             preferences.setNamesHidden(on);
                             viewer_->setOption(&ViewOptions::namesHidden, on);
                             browser_->setNamesHidden(on);
                             if (pacs_ != nullptr) pacs_->setNamesHidden(on);
                           });
  if (preferences.namesHidden()) hidden->trigger();
  return hidden;
}

void ReadPage::layOut(const QList<QToolBar*>& toolBars, QWidget* askPanel, Preferences& preferences) {
  auto* top = new QHBoxLayout;
  for (auto* bar : toolBars) {
    if (!top->isEmpty()) top->addStretch(1);
    top->addWidget(bar);
  }
  middle_ = new QVBoxLayout(new QWidget);
  middle_->setContentsMargins({});
  middle_->setSpacing(0);
  middle_->addWidget(banner_);
  middle_->addLayout(centre_, 1);

  auto* columns = new QSplitter;
  for (auto* column : QWidgetList{browser_, middle_->parentWidget(), askPanel}) columns->addWidget(column);
  columns->setChildrenCollapsible(false);
  columns->setStretchFactor(1, 1);
  columns->setSizes({270, 600, 340});
  columns->restoreState(preferences.columns());
  connect(columns, &QSplitter::splitterMoved, this,
          [columns, &preferences] { preferences.setColumns(columns->saveState()); });

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addLayout(top);
  layout->addWidget(columns, 1);
}

void ReadPage::open(const QStringList& paths) {
  if (paths.isEmpty()) return;
  banner_->hide();
  focusViewer();
  opener_->openPaths(paths);
}

void ReadPage::showSeries(qint64 seriesId) {
  banner_->hide();
  focusViewer();
  opener_->openSeries(seriesId);
}

void ReadPage::openNamed(const PictureName& picture) {
  banner_->hide();
  focusViewer();
  opener_->openNamed(picture);
}

void ReadPage::openBeside(const PictureRequest& picture) {
  banner_->hide();
  auto* target = &viewer_->active();
  if (target->stack()) {
    if (viewer_->viewportCount() == 1) viewer_->setViewportCount(2);
    target = viewer_->viewports()[target == viewer_->viewports()[1] ? 0 : 1];
  }
  opener_->openPicture(picture, *target);
}

void ReadPage::followRemoval() {
  browser_->followEdit();
  for (auto* viewport : viewer_->viewports()) {  // the library cannot say whose these are
    if (viewport->stack() && viewport->shown().series.id == 0) viewport->setStack({});
  }
  if (pacs_ != nullptr) pacs_->clear();
}

void ReadPage::addUnderViewer(QWidget* widget) { middle_->addWidget(widget); }

void ReadPage::followViewer() {
  browser_->follow(viewer_->active().shown().series);
  recent_->remember(viewer_->active().shown().series.id);
  const bool anyShown = std::ranges::any_of(
      viewer_->viewports(), [](const Viewport* each) { return each->stack() && !each->isHidden(); });
  if (anyShown == (centre_->currentWidget() == viewer_)) return;
  centre_->setCurrentIndex(anyShown ? 1 : 0);
  // Keeps the keys alive, but lets a question that is being typed go on.
  if (qobject_cast<QLineEdit*>(focusWidget()) == nullptr) focusViewer();
}

/// Or the welcome in its place: a hidden widget's keys would act unseen.
void ReadPage::focusViewer() { centre_->currentWidget()->setFocus(); }

void ReadPage::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Escape) return QWidget::keyPressEvent(event);
  focusViewer();  // from a text field back to the viewer's keys
}

}  // namespace radask::ui
