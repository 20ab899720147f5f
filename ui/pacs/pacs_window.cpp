#include "ui/pacs/pacs_window.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>
#include <QtConcurrentRun>

#include "ui/pacs/found_studies_view.h"
#include "ui/pacs/query_bar.h"
#include "ui/pacs/retrievals.h"
#include "ui/pacs/server_bar.h"
#include "ui/when_done.h"
#include "ui/widgets/error_banner.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

QString describe(const FoundStudies& found) {
  if (found.studies.empty())
    return PacsWindow::tr("No study matches. Some servers tell upper from lower case.");
  const auto count = counted(std::ssize(found.studies), PacsWindow::tr("study"), PacsWindow::tr("studies"));
  return (found.hasMore ? PacsWindow::tr("%1, and the server has more. Narrow the search.")
                        : PacsWindow::tr("%1. Choose those to retrieve."))
      .arg(count);
}

}  // namespace

PacsWindow::PacsWindow(const QString& workspaceFolder, QWidget* parent)
    : QDialog(parent),
      servers_(new ServerBar(workspaceFolder)),
      query_(new QueryBar),
      studies_(new FoundStudiesView),
      banner_(new ErrorBanner),
      status_(plainLabel({}, "muted")),
      bar_(new QProgressBar),
      stop_(new QPushButton(tr("Stop"))),
      retrieve_(new QPushButton(tr("Retrieve"))),
      retrievals_(new Retrievals(workspaceFolder, this)) {
  setWindowTitle(tr("Studies on a PACS"));
  layOut();
  connect(servers_, &ServerBar::changed, this, &PacsWindow::followServer);
  connect(servers_, &ServerBar::failed, banner_, &ErrorBanner::report);
  connect(query_, &QueryBar::submitted, this, &PacsWindow::search);
  connect(studies_, &QTreeWidget::itemSelectionChanged, this, [this] { say(status_->text()); });
  connect(studies_, &QTreeWidget::itemActivated, this, &PacsWindow::retrieve);
  connect(retrieve_, &QPushButton::clicked, this, &PacsWindow::retrieve);
  connect(stop_, &QPushButton::clicked, this, [this] {
    stopSearch();
    retrievals_->cancel();
    say(tr("Stopped."));
  });
  connect(retrievals_, &Retrievals::progressed, this, &PacsWindow::showProgress);
  connect(retrievals_, &Retrievals::ended, this, &PacsWindow::showOutcome);
  query_->setEnabled(false);
  say({});
  servers_->reload();
}

void PacsWindow::layOut() {
  auto* close = new QPushButton(tr("Close"));
  connect(close, &QPushButton::clicked, this, &QDialog::reject);
  retrieve_->setProperty("role", "primary");
  bar_->setTextVisible(false);
  auto* bottom = new QHBoxLayout;
  bottom->addWidget(status_, 1);
  for (auto* button : {stop_, retrieve_, close}) {
    button->setAutoDefault(false);
    bottom->addWidget(button);
  }
  auto* layout = new QVBoxLayout(this);
  layout->setSpacing(10);
  for (auto* row : QWidgetList{servers_, query_, studies_, banner_, bar_})
    layout->addWidget(row, row == studies_ ? 1 : 0);
  layout->addLayout(bottom);
  resize(1080, 560);
}

void PacsWindow::setNamesHidden(bool hidden) {
  query_->setNamesHidden(hidden);
  studies_->setNamesHidden(hidden);
}

void PacsWindow::clear() {
  query_->clear();
  followServer();
}

void PacsWindow::followServer() {
  stopSearch();
  studies_->clear();
  banner_->hide();
  query_->setEnabled(servers_->chosen().has_value());
  query_->setFocus();
  say(query_->isEnabled() ? tr("Fill in what you know, and search. * and ? are wildcards.")
                          : tr("Add a server first. Its administrator knows its host, port and AE title."));
}

void PacsWindow::search() {
  stopSearch();
  studies_->clear();
  banner_->hide();
  searching_ = std::make_unique<QObject>();
  whenDone(
      QtConcurrent::run(&findStudies, servers_->chosen().value(), query_->query(), searchStop_.get_token()),
      searching_.get(),
      [this](const FoundStudies& found) {
        searching_.reset();
        studies_->setStudies(found.studies);
        say(describe(found));
      },
      [this](const QString& cause) {
        searching_.reset();
        banner_->report(cause);
        say({});
      });
  say(tr("Searching…"));
}

void PacsWindow::stopSearch() {
  std::exchange(searchStop_, {}).request_stop();
  searching_.reset();
}

void PacsWindow::retrieve() {
  banner_->hide();
  for (const auto& uid : studies_->selectedUids()) {
    studies_->setRetrievalState(uid, tr("Waiting"));
    retrievals_->add(servers_->chosen().value(), uid);
  }
  say(tr("Retrieving. It goes on if you close this window."));
}

void PacsWindow::showProgress(const QString& uid, int arrived, int expected) {
  bar_->setMaximum(expected);
  bar_->setValue(arrived);
  studies_->setRetrievalState(
      uid, expected > 0 ? tr("%L1 of %L2").arg(arrived).arg(expected) : tr("%L1 so far").arg(arrived));
}

void PacsWindow::showOutcome(const QString& uid, const Retrieval& retrieval) {
  const auto images = counted(retrieval.files.size(), tr("image"), tr("images"));
  const bool isWhole = retrieval.failure.isEmpty();
  studies_->setRetrievalState(uid, isWhole ? tr("Done: %1").arg(images) : tr("Incomplete: %1").arg(images));
  bar_->setMaximum(0);
  if (!isWhole) banner_->report(retrieval.failure);
  if (!isWhole && !isVisible()) Q_EMIT failed(retrieval.failure);
  say(retrievals_->isRunning() ? status_->text()
      : banner_->isHidden()    ? tr("Done. What was retrieved is among the studies on the Read page.")
                               : tr("Retrieve it again to get the rest."));
  if (!retrieval.files.isEmpty()) Q_EMIT retrieved(retrieval.files);
}

void PacsWindow::say(const QString& status) {
  const bool isBusy = searching_ || retrievals_->isRunning();
  status_->setText(status);
  if (!retrievals_->isRunning()) bar_->setMaximum(0);
  bar_->setVisible(isBusy);
  stop_->setVisible(isBusy);
  retrieve_->setEnabled(!studies_->selectedItems().isEmpty());
}

}  // namespace radask::ui
