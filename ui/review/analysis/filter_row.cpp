#include "ui/review/analysis/filter_row.h"

#include <QComboBox>
#include <QHBoxLayout>

#include "app/review/analysis/ledger.h"
#include "ui/theme.h"

namespace radask::ui {

FilterRow::FilterRow() {
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  for (const auto& [facet, all] : {std::pair(Facet::Model, tr("All models")),
                                   {Facet::Reviewer, tr("All reviewers")},
                                   {Facet::Picking, tr("However picked")},
                                   {Facet::QuestionType, tr("All question types")},
                                   {Facet::Modality, tr("All modalities")},
                                   {Facet::Organ, tr("All organs")},
                                   {Facet::Verdict, tr("All verdicts")},
                                   {Facet::Cause, tr("All causes")}}) {
    auto* box = boxes_[facet] = new QComboBox;
    box->setObjectName(facetNames(facet));
    box->setAccessibleName(facetNames(facet));
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->addItem(all);
    layout->addWidget(box, 1);
    connect(box, &QComboBox::currentIndexChanged, this, [this, box](int index) {
      theme::setSelected(*box, index > 0);
      Q_EMIT changed();
    });
  }
}

void FilterRow::offer(const Ledger& ledger) {
  const Filter chosen = filter();
  for (const auto& [facet, box] : boxes_) {
    auto labels = ledger.labelsOf(facet);
    const QString kept = chosen.contains(facet) ? chosen.at(facet).front() : QString();
    if (!kept.isEmpty() && !labels.contains(kept)) labels << kept;
    const QSignalBlocker quiet(box);
    box->model()->removeRows(1, box->count() - 1);
    box->addItems(labels);
    box->setCurrentIndex(static_cast<int>(labels.indexOf(kept)) + 1);
  }
}

Filter FilterRow::filter() const {
  Filter filter;
  for (const auto& [facet, box] : boxes_) {
    if (box->currentIndex() > 0) filter[facet] = {box->currentText()};
  }
  return filter;
}

}  // namespace radask::ui
