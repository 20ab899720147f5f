#pragma once

#include <QTreeWidget>

#include "app/pacs/finding.h"

namespace radask::ui {

/// What a search on a PACS has found, with how each retrieval stands.
class FoundStudiesView : public QTreeWidget {
  Q_OBJECT

 public:
  FoundStudiesView();

  void setStudies(const std::vector<FoundStudy>& studies);
  void setNamesHidden(bool hidden);
  void setRetrievalState(const QString& uid, const QString& state);
  [[nodiscard]] QStringList selectedUids() const;
};

}  // namespace radask::ui
