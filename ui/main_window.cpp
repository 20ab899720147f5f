#include "ui/main_window.h"

#include <QDropEvent>
#include <QLabel>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>

#include "ui/read/read_page.h"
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

MainWindow::MainWindow(Assistant& assistant, const QString& workspaceFolder)
    : preferences_(workspaceFolder), readPage_(new ReadPage(assistant, workspaceFolder, preferences_)) {
  setWindowTitle("radask");  // never a patient or a file: titles show in task bars and shared screens
  setCentralWidget(readPage_);
  setAcceptDrops(true);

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

  resize(screen()->availableSize() * 0.92);  // leaves room for the frame
  restoreGeometry(preferences_.geometry());
  readPage_->setFocus();
}

void MainWindow::open(const QStringList& paths) { readPage_->open(paths); }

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
