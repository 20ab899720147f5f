#pragma once

#include <QWidget>

#include "app/search/search_request.h"

class QCheckBox;
class QComboBox;

namespace radask::ui {

/// The row of filters and switches under the query.
class SearchOptions : public QWidget {
  Q_OBJECT

 public:
  SearchOptions();

  /// Offers what the index holds, and keeps what is chosen where it still can be.
  void offer(const IndexSummary& index);
  /// Some switches mean something only for a picture, and others only for text.
  void setSearchingByPicture(bool byPicture);
  /// A request that lacks only its text or picture.
  [[nodiscard]] SearchRequest request() const;

 Q_SIGNALS:
  void edited();

 private:
  QComboBox* addChoice(const QString& all);
  QCheckBox* addSwitch(const QString& text, const QString& help, bool on);

  IndexSummary index_;
  QComboBox *source_, *split_, *modality_;
  QCheckBox *groupBySeries_, *samePatient_, *matchWords_, *rerank_;
};

}  // namespace radask::ui
