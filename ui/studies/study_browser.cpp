#include "ui/studies/study_browser.h"

#include <QSplitter>
#include <QToolButton>
#include <QVBoxLayout>

#include "ui/studies/filter_bar.h"
#include "ui/studies/import_status.h"
#include "ui/studies/imports.h"
#include "ui/studies/in_workspace.h"
#include "ui/studies/library_menu.h"
#include "ui/studies/report_view.h"
#include "ui/studies/study_view.h"
#include "ui/when_done.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

constexpr std::chrono::milliseconds reloadDelay(150);

QString describeCount(int studies, bool filtered) {
  if (studies > 0) return counted(studies, StudyBrowser::tr("study"), StudyBrowser::tr("studies"));
  return filtered ? StudyBrowser::tr("No study matches") : StudyBrowser::tr("No studies yet");
}

}  // namespace

StudyBrowser::StudyBrowser(QString workspaceFolder, Imports& imports)
    : workspaceFolder_(std::move(workspaceFolder)),
      filters_(new FilterBar),
      count_(plainLabel({}, "muted")),
      view_(new StudyView),
      report_(new ReportView(workspaceFolder_)),
      importStatus_(new ImportStatusView(imports)) {
  auto* menu = new LibraryMenu(workspaceFolder_, *view_, imports);
  auto* heading = new QHBoxLayout;
  heading->addWidget(count_, 1);
  heading->addWidget(menuButton(menu));
  auto* treeAndReport = new QSplitter(Qt::Vertical);
  treeAndReport->addWidget(view_);
  treeAndReport->addWidget(report_);
  treeAndReport->setStretchFactor(0, 1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(8, 10, 8, 8);
  layout->addWidget(filters_);
  layout->addLayout(heading);
  layout->addWidget(treeAndReport, 1);
  layout->addWidget(importStatus_);

  reloadTimer_.setSingleShot(true);
  reloadTimer_.setInterval(reloadDelay);
  reloadTimer_.callOnTimeout(this, &StudyBrowser::reload);
  connect(filters_, &FilterBar::changed, this, &StudyBrowser::reloadSoon);
  connect(&imports, &Imports::libraryChanged, this, &StudyBrowser::reloadSoon);
  connect(menu, &LibraryMenu::libraryChanged, this, &StudyBrowser::followEdit);
  connect(menu, &LibraryMenu::patientRemovalRequested, this, &StudyBrowser::patientRemovalRequested);
  connect(menu, &LibraryMenu::failed, this, &StudyBrowser::failed);
  connect(view_, &StudyView::seriesChosen, this, &StudyBrowser::seriesChosen);
  reload();
}

void StudyBrowser::follow(const SeriesEntry& series) {
  view_->reveal(series.id);
  report_->setStudy(series.studyId);
}

void StudyBrowser::setNamesHidden(bool hidden) {
  filters_->setNamesHidden(hidden);
  view_->studies().setNamesHidden(hidden);
  report_->setNamesHidden(hidden);
  importStatus_->setNamesHidden(hidden);
}

void StudyBrowser::startSearch() { filters_->startTyping(); }

void StudyBrowser::followEdit() {
  reloadSoon();
  report_->reload();
  Q_EMIT libraryEdited();
}

void StudyBrowser::reloadSoon() {
  if (!reloadTimer_.isActive()) reloadTimer_.start();
}

void StudyBrowser::reload() {
  if (std::exchange(loading_, true)) return reloadSoon();
  const auto read = [filter = filters_->filter()](Workspace& workspace) {
    return std::make_shared<const StudyTree>(readStudyTree(StudyLibrary(workspace), filter));
  };
  whenDone(
      inWorkspace(workspaceFolder_, read), this,
      [this, filtered = filters_->isFiltering()](const SharedStudyTree& tree) {
        loading_ = false;
        count_->setText(describeCount(tree->studyCount, filtered));
        filters_->offerModalities(tree->modalities);
        view_->setTree(tree);
      },
      [this](const QString& cause) {
        loading_ = false;
        Q_EMIT failed(cause);
      });
}

}  // namespace radask::ui
