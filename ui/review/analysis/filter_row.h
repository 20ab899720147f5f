#pragma once

#include <QWidget>

#include "app/review/analysis/filter.h"

class QComboBox;

namespace radask {
class Ledger;
}

namespace radask::ui {

/// A choice for each facet that verdicts can be filtered by.
class FilterRow : public QWidget {
  Q_OBJECT

 public:
  FilterRow();

  /// Offers the labels that the ledger has, and keeps what is chosen.
  void offer(const Ledger& ledger);
  [[nodiscard]] Filter filter() const;

 Q_SIGNALS:
  void changed();

 private:
  std::map<Facet, QComboBox*> boxes_;
};

}  // namespace radask::ui
