#include "ui/search/picture_panel.h"

#include <QListWidget>
#include <QVBoxLayout>

#include "ui/search/live_search.h"
#include "ui/search/query_picture.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

PicturePanel::PicturePanel(SearchService& service)
    : picture_(new QueryPicture), captions_(new QListWidget), search_(new LiveSearch(service, this)) {
  setFixedWidth(picture_->width());
  captions_->setWordWrap(true);
  captions_->setSpacing(3);
  captions_->setFrameShape(QFrame::NoFrame);
  captions_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  captions_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(picture_);
  layout->addWidget(plainLabel(tr("Drag to search by a region. Click for all of it."), "caption"));
  layout->addWidget(plainLabel(tr("Other cases' captions that fit"), "heading"));
  layout->addWidget(captions_, 1);

  connect(search_, &LiveSearch::found, this, &PicturePanel::showCaptions);
  connect(search_, &LiveSearch::failed, this, &PicturePanel::showNotice);
  connect(captions_, &QListWidget::activated, this,
          [this](const QModelIndex& index) { Q_EMIT opened(hits_.at(index.row()).item.picture()); });
}

void PicturePanel::findCaptions(SearchRequest request) {
  captions_->clear();
  request.findsCaptions = true;
  request.top = 8;
  search_->start(request);
}

void PicturePanel::showCaptions(const SearchResults& results) {
  constexpr int shownLetters = 140;
  hits_ = results.hits;
  if (hits_.empty()) return showNotice(tr("None. Index a collection with captions, such as ROCO."));
  captions_->clear();
  for (const auto& hit : hits_) {
    const auto caption = hit.item.description.caption.simplified();
    const auto start = caption.size() > shownLetters ? caption.first(shownLetters) + u'…' : caption;
    auto* row = new QListWidgetItem(joined({QString::number(hit.score, 'f', 2), start}), captions_);
    row->setToolTip(plainToolTip(caption));
  }
}

void PicturePanel::showNotice(const QString& text) {
  captions_->clear();
  (new QListWidgetItem(text, captions_))->setFlags(Qt::NoItemFlags);
}

}  // namespace radask::ui
