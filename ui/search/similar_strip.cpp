#include "ui/search/similar_strip.h"

#include <QToolButton>
#include <QVBoxLayout>

#include "ui/asking/with_rendering.h"
#include "ui/jobs/job_monitor.h"
#include "ui/preferences.h"
#include "ui/search/index_controls.h"
#include "ui/search/live_search.h"
#include "ui/search/result_grid.h"
#include "ui/viewer/viewer.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

QToolButton* textButton(const QString& text) {
  auto* button = new QToolButton;
  button->setText(text);
  button->setFocusPolicy(Qt::TabFocus);  // a click leaves the viewer its keys
  return button;
}

}  // namespace

SimilarStrip::SimilarStrip(Viewer& viewer, SearchService& service, const JobMonitor& jobs,
                           Preferences& preferences)
    : viewer_(viewer),
      service_(service),
      jobs_(jobs),
      toggle_(textButton(tr("Similar cases"))),
      state_(plainLabel({}, "caption")),
      grid_(new ResultGrid(viewer, ThumbnailGrid::Shape::Strip, 100)),
      search_(new LiveSearch(service, this)) {
  toggle_->setCheckable(true);
  toggle_->setChecked(preferences.similarCasesShown());
  grid_->setFocusPolicy(Qt::TabFocus);
  state_->setWordWrap(false);
  state_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* more = textButton(tr("Open in Search"));
  auto* header = new QHBoxLayout;
  header->setContentsMargins(4, 2, 4, 2);
  header->setSpacing(8);
  header->addWidget(toggle_);
  header->addWidget(state_, 1);
  header->addWidget(more);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addLayout(header);
  layout->addWidget(grid_);

  pause_.setSingleShot(true);
  pause_.setInterval(std::chrono::milliseconds(200));
  pause_.callOnTimeout(this, &SimilarStrip::search);
  connect(more, &QToolButton::clicked, this, &SimilarStrip::moreRequested);
  connect(grid_, &ResultGrid::opened, this, &SimilarStrip::opened);
  connect(toggle_, &QToolButton::toggled, this, [this, &preferences](bool shown) {
    preferences.setSimilarCasesShown(shown);
    follow();
  });
  connect(search_, &LiveSearch::failed, this, &SimilarStrip::say);
  connect(search_, &LiveSearch::found, this, [this](const SearchResults& results) {
    const auto idOf = [](const SearchHit& hit) { return hit.item.id; };
    if (!std::ranges::equal(results.hits, grid_->hits(), {}, idOf, idOf)) grid_->setHits(results.hits);
    grid_->setPlaceholder(tr("The index holds no other patient's pictures."));
    say(results.notes.join(' '));
  });
  connect(&service, &SearchService::changed, this, &SimilarStrip::follow);
  connect(&viewer, &Viewer::activeStackChanged, this, &SimilarStrip::follow);
  for (auto* viewport : viewer.viewports()) {
    connect(&viewport->view(), &ImageView::pictureChanged, this, [this, viewport] {
      if (viewport == &viewer_.active()) follow();
    });
  }
  hide();
}

bool SimilarStrip::canSearch() const { return service_.summary() && service_.summary()->searchable > 0; }

void SimilarStrip::say(const QString& text) {
  state_->setText(text);
  state_->setToolTip(plainToolTip(text));
}

void SimilarStrip::follow() {
  rendering_.reset();
  search_->stop();
  const auto& view = viewer_.active().view().state();
  if (view.slice != slice_ || view.window != window_) {
    slice_ = view.slice;
    window_ = view.window;
    grid_->setHits({});  // they belong to another picture
    grid_->setPlaceholder({});
  }
  setVisible(viewer_.active().stack() != nullptr);
  grid_->setVisible(toggle_->isChecked() && canSearch());
  say(canSearch() || !toggle_->isChecked() ? QString() : describeIndex(service_, jobs_));
  pause_.start();
}

void SimilarStrip::search() {
  constexpr int shownCases = 12;
  const auto& viewport = viewer_.active();
  const auto& view = viewport.view().state();
  if (grid_->isHidden() || !view.slice) return;
  rendering_ = std::make_unique<QObject>();
  withRendering(
      viewport.stack(), view.slice->index, view.window, rendering_.get(),
      [this](SharedRendering picture) {
        search_->start({.picture = std::move(picture), .omitsOwnSeries = true, .top = shownCases});
      },
      [this](const QString& cause) { say(cause); });
}

}  // namespace radask::ui
