#include "ui/review/analysis/case_grid.h"

#include <QVBoxLayout>

#include "app/review/case_making.h"
#include "app/review/meaning.h"
#include "app/review/review_store.h"
#include "app/workspace/workspace.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/thumbnail_grid.h"

namespace radask::ui {
namespace {

Tile tileOf(const QString& workspaceFolder, qint64 caseId) {
  Workspace workspace(workspaceFolder);
  const auto reviewed = ReviewStore(workspace).read(caseId);
  const Case& subject = reviewed.subject;
  Tile tile{keptPicture(workspace, subject).render().picture, subject.question,
            reviewed.describeVerdicts().join("; "), CaseGrid::tr("disputed")};
  if (const Verdict* verdict = reviewed.standing()) {
    QStringList answers{subject.answer(), rightAnswerOf(subject, verdict->opinion)};
    answers.removeDuplicates();
    tile.detail = joined(answers, " → ");
    tile.badge = joined({outcomeNames(verdict->opinion.outcome),
                         subject.withheld.isEmpty() ? QString() : CaseGrid::tr("declined")});
  }
  return tile;
}

}  // namespace

CaseGrid::CaseGrid(QString workspaceFolder, const QString& placeholder)
    : workspaceFolder_(std::move(workspaceFolder)),
      heading_(plainLabel({}, "heading")),
      grid_(new ThumbnailGrid(ThumbnailGrid::Shape::Grid, 116)) {
  grid_->setPlaceholder(placeholder);
  heading_->hide();
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(heading_);
  layout->addWidget(grid_, 1);
  connect(grid_, &ThumbnailGrid::chosen, this,
          [this](int position) { Q_EMIT opened(title_, caseIds_, position); });
}

void CaseGrid::setCases(const QString& title, std::vector<qint64> caseIds) {
  title_ = title;
  caseIds_ = std::move(caseIds);
  heading_->setText(joined({title, counted(std::ssize(caseIds_), tr("case"), tr("cases"))}));
  heading_->setVisible(!caseIds_.empty());
  grid_->setTiles(static_cast<int>(caseIds_.size()), [folder = workspaceFolder_, ids = caseIds_](int index) {
    return tileOf(folder, ids[index]);
  });
}

}  // namespace radask::ui
