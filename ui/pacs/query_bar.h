#pragma once

#include <QWidget>

#include "app/pacs/study_query.h"

class QLineEdit;

namespace radask::ui {

/// The fields of a search on a PACS.
class QueryBar : public QWidget {
  Q_OBJECT

 public:
  QueryBar();

  [[nodiscard]] StudyQuery query() const;
  void setNamesHidden(bool hidden);
  /// Empties the fields that name a patient.
  void clear();

 Q_SIGNALS:
  void submitted();

 private:
  QLineEdit* addField(const char* name, const QString& label, const QString& hint, int stretch);

  QLineEdit* name_;
  QLineEdit* id_;
  QLineEdit* accession_;
  QLineEdit* modality_;
  QLineEdit* dates_;
};

}  // namespace radask::ui
