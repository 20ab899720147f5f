#include "ui/studies/filter_bar.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>

namespace radask::ui {

FilterBar::FilterBar()
    : search_(new QLineEdit),
      modality_(new QComboBox),
      age_(new QComboBox),
      withReport_(new QCheckBox(tr("Report"))) {
  search_->setObjectName("search");
  search_->setPlaceholderText(tr("Search studies (Ctrl+F)"));
  search_->setToolTip(tr("Names, IDs, accession numbers, descriptions and reports"));
  search_->setClearButtonEnabled(true);
  modality_->setObjectName("modality");
  modality_->setAccessibleName(tr("Modality"));
  modality_->addItem(tr("All types"));
  age_->setObjectName("age");
  age_->setAccessibleName(tr("Study date"));
  age_->addItem(tr("Any date"));
  for (const auto& [text, days] :
       {std::pair(tr("Today"), 0), {tr("7 days"), 7}, {tr("30 days"), 30}, {tr("1 year"), 365}}) {
    age_->addItem(text, days);
  }
  withReport_->setToolTip(tr("Only studies that have a report"));

  auto* grid = new QGridLayout(this);
  grid->setContentsMargins({});
  grid->addWidget(search_, 0, 0, 1, 3);
  grid->addWidget(modality_, 1, 0);
  grid->addWidget(age_, 1, 1);
  grid->addWidget(withReport_, 1, 2);

  connect(search_, &QLineEdit::textChanged, this, &FilterBar::changed);
  connect(modality_, &QComboBox::currentTextChanged, this, &FilterBar::changed);
  connect(age_, &QComboBox::currentTextChanged, this, &FilterBar::changed);
  connect(withReport_, &QCheckBox::toggled, this, &FilterBar::changed);
}

StudyFilter FilterBar::filter() const {
  const QVariant days = age_->currentData();
  return {.text = search_->text(),
          .modality = modality_->currentData().toString(),
          .from = days.isValid() ? QDate::currentDate().addDays(-days.toInt()) : QDate(),
          .withReportOnly = withReport_->isChecked()};
}

bool FilterBar::isFiltering() const {
  return !search_->text().isEmpty() || modality_->currentIndex() > 0 || age_->currentIndex() > 0 ||
         withReport_->isChecked();
}

void FilterBar::offerModalities(const QStringList& modalities) {
  for (int row = modality_->count() - 1; row > 0; --row) {
    if (!modalities.contains(modality_->itemText(row)) && row != modality_->currentIndex())
      modality_->removeItem(row);
  }
  for (int row = 1; const QString& modality : modalities) {
    if (modality_->findData(modality) < 0) modality_->insertItem(row, modality, modality);
    ++row;
  }
}

void FilterBar::setNamesHidden(bool hidden) {
  search_->setEchoMode(hidden ? QLineEdit::Password : QLineEdit::Normal);
}

void FilterBar::startTyping() {
  search_->setFocus();
  search_->selectAll();
}

}  // namespace radask::ui
