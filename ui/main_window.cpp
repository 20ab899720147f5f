#include "ui/main_window.h"

#include <QCoreApplication>
#include <QDropEvent>
#include <QLabel>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>

#include "app/asking/assistant.h"
#include "ui/export/export_menu.h"
#include "ui/help/help_menu.h"
#include "ui/jobs/job_indicator.h"
#include "ui/models/models_page.h"
#include "ui/pages.h"
#include "ui/read/read_page.h"
#include "ui/review/review_context.h"
#include "ui/review/review_page.h"
#include "ui/search/add_search.h"
#include "ui/settings_dialog.h"
#include "ui/train/train_page.h"
#include "ui/upkeep/forget_dialogs.h"
#include "ui/upkeep/workspace_menu.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

QStringList localPaths(const QMimeData& dropped) {
  QStringList paths;
  for (const QUrl& url : dropped.urls()) {
    if (url.isLocalFile()) paths << url.toLocalFile();
  }
  return paths;
}

}  // namespace

MainWindow::MainWindow(Assistant& assistant, const QString& workspaceFolder, const Runtime& runtime)
    : preferences_(workspaceFolder),
      jobs_(new JobMonitor(workspaceFolder, runtime, this)),
      pages_(new Pages),
      reviewing_(new ReviewContext(assistant, workspaceFolder, runtime, preferences_, this)),
      readPage_(new ReadPage(assistant, workspaceFolder, preferences_, *reviewing_)) {
  setWindowTitle("radask");  // never a patient or a file: titles show in task bars and shared screens
  setCentralWidget(pages_);
  setAcceptDrops(true);

  pages_->add(Page::read, [this] { return readPage_; });
  pages_->add(Page::review, [this] { return new ReviewPage(*reviewing_); });
  addSearch(*pages_, *readPage_, assistant, *jobs_, preferences_);
  addFileMenu();
  pages_->addMenu(readPage_->viewMenu(), Page::read);
  auto* exports = new ExportMenu(*this, *readPage_, *reviewing_);
  connect(readPage_, &ReadPage::conversationShown, exports, &ExportMenu::follow);
  pages_->addMenu(exports);
  addTrainingPages(assistant);
  addUpkeep(assistant, workspaceFolder);
  pages_->addMenu(new HelpMenu(*pages_, runtime));

  auto* mouseHint =
      plainLabel(tr("Drag: window and level · Right-drag: zoom · Middle-drag or Shift-drag: pan · "
                    "Wheel: slices · Right-click: all commands"),
                 "caption");
  mouseHint->setWordWrap(false);
  mouseHint->setIndent(8);
  auto* researchUse = new QLabel(tr("Research use only. Not for diagnosis."));
  researchUse->setObjectName("researchUse");
  statusBar()->addWidget(mouseHint, 1);
  statusBar()->addPermanentWidget(researchUse);
  statusBar()->setSizeGripEnabled(false);
  connect(pages_, &Pages::turned, mouseHint,
          [mouseHint](Page page) { mouseHint->setVisible(page == Page::read); });

  connect(reviewing_, &ReviewContext::pictureWanted, this, [this](const PictureName& picture) {
    pages_->turnTo(Page::read);
    readPage_->openNamed(picture);
  });
  connect(reviewing_, &ReviewContext::caseWanted, this,
          [this](qint64 id) { static_cast<ReviewPage&>(pages_->turnTo(Page::review)).showCase(id); });

  resize(screen()->availableSize() * 0.92);  // leaves room for the frame
  restoreGeometry(preferences_.geometry());
  pages_->turnTo(Page::read);
}

void MainWindow::addFileMenu() {
  auto* menu = new QMenu(tr("File"), this);
  menu->addActions(readPage_->waysIn());
  addActions(readPage_->waysIn());  // so that their keys work on every page
  connect(readPage_, &ReadPage::wanted, this, [this] { pages_->turnTo(Page::read); });
  menu->addSeparator();
  menu->addAction(addCommand(*this, {.text = tr("Settings…"), .key = Qt::CTRL | Qt::Key_Comma}, [this] {
    auto* dialog = new SettingsDialog(preferences_, this);
    connect(dialog, &QDialog::accepted, this, &MainWindow::settingsChanged);
    dialog->open();
  }));
  menu->addAction(
      addCommand(*this, {.text = tr("Quit"), .key = Qt::CTRL | Qt::Key_Q}, &QCoreApplication::quit));
  pages_->addMenu(menu);
}

void MainWindow::addTrainingPages(Assistant& assistant) {
  const auto showJob = [this](const Job& job) {
    if (ModelsPage::showsResultOf(job)) {
      static_cast<ModelsPage&>(pages_->turnTo(Page::models)).showResultOf(job);
    } else {
      static_cast<TrainPage&>(pages_->turnTo(Page::train)).showJob(job.id);
    }
  };
  pages_->add(Page::train, [this, showJob] {
    auto* page = new TrainPage(*jobs_);
    connect(page, &TrainPage::resultRequested, this, showJob);
    return page;
  });
  pages_->add(Page::models, [this, &assistant] {
    auto* page = new ModelsPage(*jobs_);
    connect(page, &ModelsPage::activeChanged, &assistant, &Assistant::load);
    return page;
  });
  auto* indicator = new JobIndicator(*jobs_);
  connect(indicator, &JobIndicator::showRequested, this, showJob);
  statusBar()->addPermanentWidget(indicator);
}

void MainWindow::addUpkeep(Assistant& assistant, const QString& workspaceFolder) {
  const auto dropFromView = [this, &assistant] {
    readPage_->followRemoval();
    for (const auto page : {Page::review, Page::search, Page::train, Page::models}) pages_->discard(page);
    assistant.load();  // the active model may have gone too
  };
  const auto remove = [=, this](qint64 listed) {
    removePatient(this, {workspaceFolder, listed, preferences_.namesHidden(), dropFromView});
  };
  auto* menu = new WorkspaceMenu(workspaceFolder, this);
  pages_->addMenu(menu);
  connect(menu, &WorkspaceMenu::restorationReady, this, &MainWindow::restorationReady);
  connect(menu, &WorkspaceMenu::patientRemovalRequested, this, [remove] { remove(0); });
  connect(readPage_, &ReadPage::patientRemovalRequested, this, remove);
}

void MainWindow::open(const QStringList& paths) {
  pages_->turnTo(Page::read);
  readPage_->open(paths);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  event->setDropAction(Qt::CopyAction);  // never a move, after which the source deletes its files
  event->setAccepted(!localPaths(*event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
  event->setDropAction(Qt::CopyAction);
  event->accept();
  open(localPaths(*event->mimeData()));
}

void MainWindow::closeEvent(QCloseEvent* /*event*/) { preferences_.setGeometry(saveGeometry()); }

}  // namespace radask::ui
