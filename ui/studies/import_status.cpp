#include "ui/studies/import_status.h"

#include <algorithm>

#include <QDialog>
#include <QGridLayout>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>

#include "ui/studies/imports.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

QString describe(const Imports& imports) {
  if (imports.isRunning()) {
    return imports.done() == 0
               ? ImportStatusView::tr("Looking for images…")
               : ImportStatusView::tr("Reading file %L1 of %L2…").arg(imports.done()).arg(imports.total());
  }
  const auto& tally = imports.tally();
  const auto unlessZero = [](const QString& text, int count) {
    return count > 0 ? text.arg(count) : QString();
  };
  return joined({tally.cancelled ? ImportStatusView::tr("Cancelled") : QString(),
                 ImportStatusView::tr("%L1 added").arg(tally.added),
                 unlessZero(ImportStatusView::tr("%L1 found again"), tally.located),
                 unlessZero(ImportStatusView::tr("%L1 already here"), tally.known)});
}

}  // namespace

ImportStatusView::ImportStatusView(Imports& imports)
    : imports_(imports),
      summary_(plainLabel({}, "muted")),
      progress_(new QProgressBar),
      skipped_(new QPushButton),
      end_(new QPushButton) {
  progress_->setTextVisible(false);
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins({});
  grid->addWidget(summary_, 0, 0, 1, 2);
  grid->addWidget(progress_, 1, 0, 1, 2);
  grid->addWidget(skipped_, 2, 0);
  grid->addWidget(end_, 2, 1);
  hide();

  connect(&imports, &Imports::progressed, this, &ImportStatusView::showTally);
  connect(skipped_, &QPushButton::clicked, this, &ImportStatusView::listSkipped);
  connect(end_, &QPushButton::clicked, this, [this] { imports_.isRunning() ? imports_.cancel() : hide(); });
}

void ImportStatusView::setNamesHidden(bool hidden) {
  skipped_->setEnabled(!hidden);
  skipped_->setToolTip(hidden ? tr("Not while names are hidden: paths often hold them") : QString());
  if (hidden) qDeleteAll(findChildren<QDialog*>());
}

void ImportStatusView::showTally() {
  const auto& tally = imports_.tally();
  summary_->setText(describe(imports_));
  progress_->setVisible(imports_.isRunning());
  progress_->setMaximum(imports_.done() > 0 ? imports_.total() : 0);
  progress_->setValue(imports_.done());
  skipped_->setVisible(!tally.skipped.empty());
  skipped_->setText(tr("%L1 skipped…").arg(tally.skipped.size()));
  end_->setText(imports_.isRunning() ? tr("Cancel") : tr("Dismiss"));
  // Opening one image needs no account.
  const auto files = tally.added + tally.known + std::ssize(tally.skipped);
  setVisible(imports_.isRunning() || tally.cancelled || tally.located > 0 || files != 1);
}

void ImportStatusView::listSkipped() {
  auto skipped = imports_.tally().skipped;
  std::ranges::stable_partition(skipped, &ImportResult::failed);  // what may have been an image matters most
  QStringList entries;
  for (const ImportResult& file : skipped) entries << describeSkipped(file);
  auto* list = new QPlainTextEdit(entries.join("\n\n"));
  list->setReadOnly(true);
  auto* dialog = new QDialog(this);
  dialog->setObjectName("skippedFiles");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(tr("Skipped files"));
  (new QVBoxLayout(dialog))->addWidget(list);
  dialog->resize(760, 440);
  dialog->show();
}

}  // namespace radask::ui
