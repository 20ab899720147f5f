#pragma once

#include "app/datasets/dataset.h"
#include "app/imaging/image_info.h"
#include "app/studies/index/index_writer.h"

namespace radask {

/// What the place that a picture was indexed from says of it.
struct ItemDescription {
  static constexpr auto studiesSource = "Studies";
  static constexpr auto filesSource = "Files";  // never a folder's name, which is often a patient's

  QString source;  // one of the above, or a data set's name
  QString split;   // empty if it has none
  QString caption;
  QString answers;  // a line for each question, with its answer after a tab

  [[nodiscard]] bool isFromDataset() const { return source != studiesSource && source != filesSource; }
  /// What text search matches. A question counts only if its answer is yes, which alone says nothing.
  [[nodiscard]] QString words() const;
  bool operator==(const ItemDescription&) const = default;
};

/// A picture in the search index.
struct SearchItem {
  qint64 id = 0;
  QString path;
  int frame = 1;
  QString window;  // as a table spells it; empty: as the file says
  studies::FileStamp stamp;
  int frames = 1;  // of its file
  QString modality;
  QString title;       // its series' description
  qint64 patient = 0;  // see patientKey
  qint64 series = 0;   // equal for the pictures of one series
  ItemDescription description;

  [[nodiscard]] PictureRequest picture() const { return {path, QString::number(frame), window}; }
  /// Whether its file is still there, as it was indexed.
  [[nodiscard]] bool isCurrent() const { return studies::FileStamp::of(path) == stamp; }
};

/// Tells patients apart as the study list does, without naming them. `inTable` stands in where the header
/// names no one. 0 if nothing is known.
qint64 patientKey(const QString& path, const ImageHeader& header, const QString& inTable = {});
qint64 seriesKey(const QString& path, const ImageHeader& header);

}  // namespace radask
