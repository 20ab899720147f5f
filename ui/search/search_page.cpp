#include "ui/search/search_page.h"

#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

#include "ui/asking/with_rendering.h"
#include "ui/search/index_controls.h"
#include "ui/search/live_search.h"
#include "ui/search/picture_panel.h"
#include "ui/search/query_picture.h"
#include "ui/search/result_grid.h"
#include "ui/search/search_options.h"
#include "ui/viewer/viewer.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/error_banner.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

SearchPage::SearchPage(const Viewer& viewer, SearchService& service, JobMonitor& jobs)
    : viewer_(viewer),
      service_(service),
      words_(new QLineEdit),
      options_(new SearchOptions),
      picturePanel_(new PicturePanel(service)),
      grid_(new ResultGrid(viewer, ThumbnailGrid::Shape::Grid, 160)),
      banner_(new ErrorBanner),
      outcome_(plainLabel({}, "muted")),
      review_(new QPushButton(tr("Review these…"))),
      search_(new LiveSearch(service, this)) {
  auto* indexControls = new IndexControls(service, jobs);
  layOut(indexControls);
  setFocusProxy(words_);
  addCommand(*this, {.text = tr("Search by words"), .key = QKeySequence::Find},
             [this] { words_->setFocus(Qt::ShortcutFocusReason); });

  connect(words_, &QLineEdit::returnPressed, this, &SearchPage::searchByText);
  connect(options_, &SearchOptions::edited, this, &SearchPage::search);
  connect(&picturePanel_->picture(), &QueryPicture::regionChanged, this, &SearchPage::search);
  connect(&service, &SearchService::changed, this, &SearchPage::followIndex);
  connect(search_, &LiveSearch::found, this, &SearchPage::showResults);
  connect(search_, &LiveSearch::failed, this, &SearchPage::showNothing);
  connect(indexControls, &IndexControls::failed, banner_, &ErrorBanner::report);
  connect(grid_, &ResultGrid::opened, this, &SearchPage::opened);
  connect(picturePanel_, &PicturePanel::opened, this, &SearchPage::opened);
  connect(review_, &QPushButton::clicked, this, [this] {
    std::vector<PictureRequest> pictures;
    for (const auto& hit : grid_->hits()) pictures.push_back(hit.item.picture());
    Q_EMIT reviewRequested(pictures);
  });
  followIndex();
}

void SearchPage::layOut(QWidget* indexControls) {
  words_->setPlaceholderText(tr("Describe what to find, such as \"axial CT with a liver lesion\""));
  auto* byText = new QPushButton(tr("Search"));
  byText->setProperty("role", "primary");
  auto* byPicture = new QPushButton(tr("Use the current picture"));
  byPicture->setToolTip(tr("Searches by the picture on the Read page, under its window"));
  connect(byText, &QPushButton::clicked, this, &SearchPage::searchByText);
  connect(byPicture, &QPushButton::clicked, this, &SearchPage::searchByPictureInView);
  picturePanel_->hide();

  const auto rowOf = [](const QWidgetList& widgets, const QWidget* growing) {
    auto* row = new QHBoxLayout;
    row->setSpacing(10);
    for (auto* widget : widgets) row->addWidget(widget, widget == growing ? 1 : 0);
    return row;
  };
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(12, 10, 12, 10);
  layout->addWidget(banner_);
  layout->addLayout(rowOf({words_, byText, byPicture}, words_));
  layout->addLayout(rowOf({options_, review_}, options_));
  layout->addLayout(rowOf({picturePanel_, grid_}, grid_), 1);
  layout->addWidget(outcome_);
  layout->addWidget(indexControls);
}

void SearchPage::showEvent(QShowEvent* /*event*/) { service_.refresh(); }

void SearchPage::searchByText() {
  rendering_.reset();
  setQuery(words_->text().trimmed(), nullptr);
}

void SearchPage::searchByPictureInView() {
  const auto& viewport = viewer_.active();
  const auto& view = viewport.view().state();
  if (!view.slice) return banner_->report(tr("No picture is open. Open one on the Read page first."));
  words_->clear();
  rendering_ = std::make_unique<QObject>();
  withRendering(
      viewport.stack(), view.slice->index, view.window, rendering_.get(),
      [this](SharedRendering picture) { setQuery({}, std::move(picture)); },
      [this](const QString& cause) { banner_->report(cause); });
}

void SearchPage::setQuery(const QString& text, SharedRendering picture) {
  banner_->hide();
  text_ = text;
  picture_ = std::move(picture);
  if (picture_) picturePanel_->picture().setPicture(picture_->picture);
  picturePanel_->setVisible(picture_ != nullptr);
  options_->setSearchingByPicture(picture_ != nullptr);
  search();
}

void SearchPage::followIndex() {
  const auto& index = service_.summary();
  if (index) options_->offer(*index);
  // Results do not shift under the user while the index grows.
  const bool hasShrunk = index && index->searchable < searched_.searchable;
  if (!index || grid_->hits().empty() || hasShrunk) search();
}

void SearchPage::search() {
  constexpr int shownResults = 60;
  search_->stop();
  const auto& index = service_.summary();
  if (!index) return showNothing({});
  if (index->searchable == 0)
    return showNothing(tr("To search, first index your studies or a collection with the buttons below."));
  if (text_.isEmpty() && !picture_)
    return showNothing(tr("Describe what to find, or use the current picture."));

  auto request = options_->request();
  request.text = text_;
  request.picture = picture_;
  request.region = picturePanel_->picture().region();
  request.top = shownResults;
  searched_ = *index;
  showNothing(tr("Searching…"));
  search_->start(request);
  if (picture_) picturePanel_->findCaptions(request);
}

void SearchPage::showResults(const SearchResults& results) {
  showNothing(tr("Nothing was found. Try fewer filters."));
  grid_->setHits(results.hits);
  review_->setEnabled(!results.hits.empty());
  if (results.hits.empty()) return outcome_->setText(results.notes.join(' '));
  const QString stage = results.stage == SearchStage::First      ? tr(", re-ranking…")
                        : results.stage == SearchStage::Reranked ? tr(", re-ranked.")
                                                                 : ".";
  outcome_->setText(joined({tr("The best %1%2 Click one to open it.").arg(results.hits.size()).arg(stage),
                            results.notes.join(' ')},
                           " "));
}

void SearchPage::showNothing(const QString& advice) {
  grid_->setHits({});
  grid_->setPlaceholder(advice);
  outcome_->clear();
  review_->setEnabled(false);
}

}  // namespace radask::ui
