#include "ui/pacs/found_studies_view.h"

#include "app/imaging/image_info.h"

namespace radask::ui {
namespace {

enum Column { Patient, PatientId, Born, Date, Modality, Description, Accession, Objects, Progress };

QString uidOf(const QTreeWidgetItem* row) { return row->data(Patient, Qt::UserRole).toString(); }

}  // namespace

FoundStudiesView::FoundStudiesView() {
  setHeaderLabels({tr("Patient"), tr("ID"), tr("Born"), tr("Date"), tr("Modality"), tr("Description"),
                   tr("Accession"), tr("Images"), tr("Retrieval")});
  for (int column = 0; const int width : {170, 110, 90, 90, 75, 190, 105, 65})
    setColumnWidth(column++, width);
  setObjectName("foundStudies");
  setRootIsDecorated(false);
  setUniformRowHeights(true);
  setAlternatingRowColors(true);
  setSelectionMode(ExtendedSelection);
  setSortingEnabled(true);
  sortByColumn(Date, Qt::DescendingOrder);
}

void FoundStudiesView::setStudies(const std::vector<FoundStudy>& studies) {
  QList<QTreeWidgetItem*> rows;
  for (const auto& study : studies) {
    auto* row = rows.emplace_back(
        new QTreeWidgetItem({readableName(study.patientName), study.patientId,
                             study.birthDate.toString(Qt::ISODate), study.date.toString(Qt::ISODate),
                             study.modalities.join(' '), study.description, study.accessionNumber}));
    row->setData(Patient, Qt::UserRole, study.uid);
    if (study.objects) row->setData(Objects, Qt::DisplayRole, *study.objects);
  }
  clear();
  addTopLevelItems(rows);
  if (rows.size() == 1) setCurrentItem(rows.first());
}

void FoundStudiesView::setNamesHidden(bool hidden) {
  for (const auto column : {Patient, PatientId, Born, Accession}) setColumnHidden(column, hidden);
}

void FoundStudiesView::setRetrievalState(const QString& uid, const QString& state) {
  for (auto* row : findItems({}, Qt::MatchContains)) {
    if (uidOf(row) == uid) row->setText(Progress, state);
  }
}

QStringList FoundStudiesView::selectedUids() const {
  QStringList uids;
  std::ranges::transform(selectedItems(), std::back_inserter(uids), uidOf);
  return uids;
}

}  // namespace radask::ui
