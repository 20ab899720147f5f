#include "ui/pacs/query_bar.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>

#include "ui/widgets/plain_text.h"

namespace radask::ui {

QueryBar::QueryBar() {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins({});
  grid->setVerticalSpacing(2);
  name_ = addField("patientName", tr("Patient's name"), tr("Doe, J"), 4);
  id_ = addField("patientId", tr("Patient ID"), {}, 3);
  accession_ = addField("accession", tr("Accession number"), {}, 3);
  modality_ = addField("modality", tr("Modality"), tr("CT"), 2);
  dates_ = addField("dates", tr("Study date"), tr("2024-03-31, 2024, 2023-11..2024-02"), 6);
  auto* search = new QPushButton(tr("Search"));
  search->setAutoDefault(false);
  grid->addWidget(search, 1, grid->count() / 2);
  connect(search, &QPushButton::clicked, this, &QueryBar::submitted);
  setFocusProxy(name_);
}

QLineEdit* QueryBar::addField(const char* name, const QString& label, const QString& hint, int stretch) {
  auto* field = new QLineEdit;
  field->setObjectName(name);
  field->setAccessibleName(label);
  field->setPlaceholderText(hint);
  connect(field, &QLineEdit::returnPressed, this, &QueryBar::submitted);
  auto* grid = static_cast<QGridLayout*>(layout());
  const int column = grid->count() / 2;
  grid->addWidget(plainLabel(label, "caption"), 0, column);
  grid->addWidget(field, 1, column);
  grid->setColumnStretch(column, stretch);
  return field;
}

StudyQuery QueryBar::query() const {
  return {name_->text(), id_->text(), accession_->text(), modality_->text(), dates_->text()};
}

void QueryBar::setNamesHidden(bool hidden) {
  for (auto* field : {name_, id_, accession_})
    field->setEchoMode(hidden ? QLineEdit::Password : QLineEdit::Normal);
}

void QueryBar::clear() {
  for (auto* field : {name_, id_, accession_}) field->setText({});
}

}  // namespace radask::ui
