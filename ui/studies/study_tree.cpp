#include "ui/studies/study_tree.h"

#include <QFileInfo>

#include "app/imaging/image_info.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

QString orElse(const QString& text, const QString& fallback) { return text.isEmpty() ? fallback : text; }

StudyNode patientNode(const PatientEntry& patient) {
  const Caption person{orElse(readableName(patient.name), QObject::tr("No name")),
                       joined({patient.patientId, patient.birthDate.toString(Qt::ISODate), patient.sex})};
  const Caption folder{QFileInfo(patient.folder).fileName(), patient.folder};
  const bool isFolder = !patient.folder.isEmpty();
  return {.key = {Level::Patient, patient.id},
          .caption = isFolder ? folder : person,
          .anonymous = {(isFolder ? QObject::tr("Folder %1") : QObject::tr("Patient %1")).arg(patient.id),
                        QObject::tr("Name hidden")}};
}

StudyNode studyNode(const StudyEntry& study) {
  const bool isFolder = !study.patient.folder.isEmpty();
  const QString title = isFolder ? QObject::tr("Images") : orElse(study.description, QObject::tr("Study"));
  const QString detail = joined({study.date.toString(Qt::ISODate), study.modalities.join(' '),
                                 study.hasReport ? QObject::tr("Report") : QString()});
  return {.key = {Level::Study, study.id},
          .caption = {title, joined({detail, study.accessionNumber})},
          .anonymous = {title, detail}};
}

/// Images outside DICOM go by their file names, which often hold a patient's.
StudyNode seriesNode(const SeriesEntry& series, bool namedAfterFile) {
  const QString numbered =
      series.number ? QObject::tr("Series %1").arg(*series.number) : QObject::tr("Series");
  const Caption caption{
      orElse(series.title(), numbered),
      joined({series.modality, counted(series.sliceCount, QObject::tr("image"), QObject::tr("images"))})};
  return {
      .key = {Level::Series, series.id},
      .caption = caption,
      .anonymous = {namedAfterFile ? QObject::tr("Image %1").arg(series.id) : caption.title, caption.detail},
      .thumbnailFile = series.middleFile};
}

int add(StudyTree& tree, int parent, StudyNode node) {
  const int place = static_cast<int>(tree.nodes.size());
  node.parent = parent;
  node.row = static_cast<int>(tree.nodes[parent].children.size());
  tree.nodes[parent].children.push_back(place);
  tree.places.insert(node.key, place);
  tree.nodes.push_back(std::move(node));
  return place;
}

}  // namespace

StudyTree readStudyTree(const StudyLibrary& library, const StudyFilter& filter) {
  QHash<qint64, std::vector<SeriesEntry>> seriesByStudy;
  for (auto& series : library.series()) seriesByStudy[series.studyId].push_back(std::move(series));

  StudyTree tree{.modalities = library.modalities()};
  for (const StudyEntry& study : library.studies(filter)) {
    int patient = tree.places.value({Level::Patient, study.patient.id});
    if (patient == 0) patient = add(tree, 0, patientNode(study.patient));
    const int place = add(tree, patient, studyNode(study));
    for (const SeriesEntry& series : seriesByStudy[study.id]) {
      add(tree, place, seriesNode(series, !study.patient.folder.isEmpty()));
    }
    ++tree.studyCount;
  }
  return tree;
}

}  // namespace radask::ui
