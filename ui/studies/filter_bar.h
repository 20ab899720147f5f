#pragma once

#include <QWidget>

#include "app/studies/library.h"

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace radask::ui {

/// The browser's search box and filters.
class FilterBar : public QWidget {
  Q_OBJECT

 public:
  FilterBar();

  [[nodiscard]] StudyFilter filter() const;
  [[nodiscard]] bool isFiltering() const;
  void offerModalities(const QStringList& modalities);
  /// What is searched for is usually a name, so it is hidden too.
  void setNamesHidden(bool hidden);
  void startTyping();

 Q_SIGNALS:
  void changed();

 private:
  QLineEdit* search_;
  QComboBox* modality_;
  QComboBox* age_;
  QCheckBox* withReport_;
};

}  // namespace radask::ui
