#include "ui/search/search_options.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>

#include "inference/retrieval/recall.h"

namespace radask::ui {
namespace {

void offerIn(QComboBox& choice, const QStringList& values) {
  const QString chosen = choice.currentData().toString();
  while (choice.count() > 1) choice.removeItem(1);
  for (const auto& value : values) choice.addItem(value, value);
  choice.setCurrentIndex(std::max(0, choice.findData(chosen)));
}

}  // namespace

SearchOptions::SearchOptions() {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->setSpacing(10);
  source_ = addChoice(tr("All sources"));
  split_ = addChoice(tr("All splits"));
  modality_ = addChoice(tr("All modalities"));
  groupBySeries_ =
      addSwitch(tr("One picture a series"), tr("Shows only the best slice of each series"), true);
  samePatient_ =
      addSwitch(tr("Include the same patient"), tr("Also shows the patient whose picture this is"), false);
  matchWords_ = addSwitch(tr("Match words"),
                          tr("Also looks in captions, reports, known answers and reviewers' notes"), true);
  rerank_ = addSwitch(tr("Re-rank"),
                      tr("Ranks the best few again with the matching head. It is on by default for a "
                         "model that it helped on validation data"),
                      false);
  row->addStretch(1);
  setSearchingByPicture(false);
}

QComboBox* SearchOptions::addChoice(const QString& all) {
  auto* choice = new QComboBox;
  choice->addItem(all);
  choice->setAccessibleName(all);
  choice->setFixedWidth(150);
  layout()->addWidget(choice);
  connect(choice, &QComboBox::activated, this, &SearchOptions::edited);
  return choice;
}

QCheckBox* SearchOptions::addSwitch(const QString& text, const QString& help, bool on) {
  auto* box = new QCheckBox(text);
  box->setToolTip(help);
  box->setChecked(on);
  layout()->addWidget(box);
  connect(box, &QCheckBox::clicked, this, &SearchOptions::edited);
  return box;
}

void SearchOptions::offer(const IndexSummary& index) {
  if (index.sources != index_.sources) offerIn(*source_, index.sources);
  if (index.splits != index_.splits) offerIn(*split_, index.splits);
  if (index.modalities != index_.modalities) offerIn(*modality_, index.modalities);
  if (index.modelFolder != index_.modelFolder) rerank_->setChecked(index.reranksByDefault);
  index_ = index;
}

void SearchOptions::setSearchingByPicture(bool byPicture) {
  samePatient_->setVisible(byPicture);
  matchWords_->setVisible(!byPicture);
}

SearchRequest SearchOptions::request() const {
  SearchRequest request{
      .omitsOwnSeries = !samePatient_->isChecked(),
      .filter = {source_->currentData().toString(), split_->currentData().toString(),
                 modality_->currentData().toString(), groupBySeries_->isChecked(), samePatient_->isChecked()},
      .matchesWords = matchWords_->isChecked()};
  if (rerank_->isChecked() != index_.reranksByDefault)
    request.rerankDepth = rerank_->isChecked() ? usualRerankDepth : 0;
  return request;
}

}  // namespace radask::ui
