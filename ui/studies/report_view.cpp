#include "ui/studies/report_view.h"

#include "app/studies/library.h"
#include "ui/studies/in_workspace.h"
#include "ui/when_done.h"

namespace radask::ui {

ReportView::ReportView(QString workspaceFolder) : workspaceFolder_(std::move(workspaceFolder)) {
  setAccessibleName(tr("Report"));
  setReadOnly(true);
  setReport({});
}

void ReportView::setStudy(qint64 studyId) {
  if (std::exchange(studyId_, studyId) == studyId) return;
  setReport({});  // never the last patient's beside this one's images
  reload();
}

void ReportView::reload() {
  reading_ = std::make_unique<QObject>();
  const auto display = [this](const QString& text) { setReport(text); };
  whenDone(inWorkspace(workspaceFolder_,
                       [id = studyId_](Workspace& workspace) { return StudyLibrary(workspace).report(id); }),
           reading_.get(), display, display);
}

void ReportView::setNamesHidden(bool hidden) {
  namesHidden_ = hidden;
  setReport(report_);
}

void ReportView::setReport(const QString& report) {
  report_ = report;
  setPlainText(namesHidden_ ? tr("The report is hidden while names are.")
                            : tr("Report of the study on screen\n\n") + report);
  setVisible(!report.isEmpty());
}

}  // namespace radask::ui
