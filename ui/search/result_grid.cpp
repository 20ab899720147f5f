#include "ui/search/result_grid.h"

#include <QFileInfo>

#include "app/datasets/scoring.h"
#include "app/imaging/image_file.h"
#include "inference/error.h"
#include "ui/viewer/viewer.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

Tile tileOf(const SearchHit& hit, bool namesHidden) {
  const auto& item = hit.item;
  QStringList openAnswers, exchanges;
  for (const auto& [question, answer] : hit.answers) {
    if (!isYesOrNo(answer)) openAnswers << answer;
    exchanges << question + " → " + answer;
  }
  openAnswers.removeDuplicates();
  // The tile has room for the first few words, and its tool tip for all.
  const auto words =
      joined(QStringList{item.description.caption, openAnswers.join(", "), item.title} + exchanges, "\n");
  return {.caption = words.isEmpty() && !namesHidden ? QFileInfo(item.path).fileName() : words,
          .detail = joined({item.description.split, item.description.source, item.modality}),
          .badge = QString::number(hit.score, 'f', 2)};
}

ResultGrid::ResultGrid(const Viewer& viewer, Shape shape, int side)
    : ThumbnailGrid(shape, side), namesHidden_(viewer.options().namesHidden) {
  connect(this, &ThumbnailGrid::chosen, this,
          [this](int index) { Q_EMIT opened(hits_[index].item.picture()); });
  connect(&viewer, &Viewer::optionsChanged, this, [this, &viewer] {
    if (namesHidden_ == viewer.options().namesHidden) return;
    namesHidden_ = !namesHidden_;
    setHits(hits_);
  });
}

void ResultGrid::setHits(std::vector<SearchHit> hits) {
  hits_ = std::move(hits);
  setTiles(static_cast<int>(hits_.size()), [hits = hits_, namesHidden = namesHidden_](int index) {
    auto tile = tileOf(hits[index], namesHidden);
    const auto& item = hits[index].item;
    try {
      tile.picture = radask::render(ImageFile::open(item.path)->frame(item.frame),
                                    {.window = item.picture().chosenWindow()})
                         .picture;
    } catch (const Error&) {
      if (namesHidden) throw Error("Its file cannot be read.");
      throw;
    }
    return tile;
  });
}

}  // namespace radask::ui
