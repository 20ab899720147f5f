#include "app/search/indexer.h"

#include <QtConcurrentRun>

#include "app/imaging/image_file.h"
#include "app/imaging/refusal.h"
#include "app/search/embedding_space.h"
#include "app/workspace/workspace.h"
#include "inference/engine/resize.h"
#include "inference/retrieval/retriever.h"
#include "inference/retrieval/vector_scan.h"

namespace radask {
namespace {

constexpr std::size_t picturesTogether = 32;

}  // namespace

Indexer::Indexer(Workspace& workspace, const ModelFolder& model, Retriever& retriever, Watcher watcher)
    : workspace_(workspace),
      encoder_(model.config.imageEncoder),
      retriever_(retriever),
      watcher_(std::move(watcher)),
      store_(workspace, embeddingSpace(model, workspace.folder("cache/checksums"))) {}

Indexer::OpenFile Indexer::open(const Listed& listed) {
  const auto stamp = studies::FileStamp::of(listed.path);
  const auto file = ImageFile::open(listed.path);
  const ImageHeader header{file->info(), file->placement(1)};
  return {file,
          {.path = listed.path,
           .window = listed.window,
           .stamp = stamp,
           .frames = header.info.frames,
           .modality = (header.info.modality.isEmpty() ? listed.modality : header.info.modality).simplified(),
           .title = header.info.seriesDescription,
           .patient = patientKey(listed.path, header, listed.patient),
           .series = seriesKey(listed.path, header),
           .description = listed.description}};
}

void Indexer::add(const Listed& listed) {
  std::optional<OpenFile> opened;
  const bool isWholeFile = listed.frame.isEmpty() && !listed.description.isFromDataset();
  int frame = 1;
  for (int last = 1; frame <= last; ++frame) {
    try {
      const int frames = addFrame(
          listed, isWholeFile ? frame : PictureRequest{listed.path, listed.frame}.frameNumber(), opened);
      if (isWholeFile) last = frames;
    } catch (const UnknownFormat& error) {
      if (!listed.mayBeNoImage) fail(listed.path, error.what());
    } catch (const NotAnImage& error) {
      if (!listed.mayBeNoImage) fail(listed.path, error.what());
    } catch (const Error& error) {
      fail(listed.path, error.what());
    }
    // Outside the handlers: a failure of the model or the workspace is not this file's.
    if (decoding_.size() >= picturesTogether) embedDecoded();
    watcher_.onPicture(counts_);
  }
}

int Indexer::addFrame(const Listed& listed, int frame, std::optional<OpenFile>& opened) {
  const auto facts = [&] {
    if (!opened) opened = open(listed);
    auto item = opened->facts;
    item.frame = frame;
    return item;
  };
  auto known = store_.find(listed.path, frame, listed.window);
  if (known && !known->isCurrent()) {
    removeFromIndex(workspace_, {listed.path});
    known.reset();
  }
  // A plain listing says less than a data set has.
  const bool describes = listed.description.isFromDataset() || (known && !known->description.isFromDataset());
  if (known && describes) {
    auto described = listed.description.isFromDataset() ? facts() : *known;
    described.id = known->id;
    described.description = listed.description;
    if (described.description.caption != known->description.caption) {
      store_.remove(known->id);
      known.reset();
    } else if (std::tie(described.description, described.patient, described.modality) !=
               std::tie(known->description, known->patient, known->modality)) {
      store_.describe(described);
    }
  }
  if (known && store_.isEmbedded(known->id)) {
    ++counts_.known;
    return known->frames;
  }
  const auto fresh = facts();
  decode(known.value_or(fresh), opened->file);
  return fresh.frames;
}

void Indexer::decode(SearchItem item, std::shared_ptr<const ImageFile> file) {
  auto picture = QtConcurrent::run([item, file = std::move(file), encoder = encoder_]() -> Decoded {
    try {
      const PictureName name{.window = item.picture().chosenWindow()};
      return {toSquare(render(file->frame(item.frame), name).picture, encoder.imageSize, encoder.framing)
                  .picture};
    } catch (const std::exception& error) {
      return {.failure = error.what()};
    }
  });
  decoding_.push_back({std::move(item), std::move(picture)});
}

void Indexer::embedDecoded() {
  // The encoder's threads wait for each other, so it must not share the cores with a decoder.
  for (auto& each : decoding_) each.picture.waitForFinished();
  std::vector<Ready> batch;
  for (auto& [item, future] : std::exchange(decoding_, {})) {
    const auto [square, failure] = future.takeResult();
    if (!failure.empty()) {
      fail(item.path, failure);
      continue;
    }
    auto& ready = batch.emplace_back(std::move(item), VectorScan::pack(retriever_.embed(square)));
    if (const auto& caption = ready.item.description.caption; !caption.isEmpty()) {
      // A model that cannot embed text finds captions through their pictures.
      ready.caption =
          retriever_.embedsText() ? VectorScan::pack(retriever_.embed(caption.toStdString())) : ready.picture;
    }
    watcher_.onPicture(counts_);
  }
  keep(batch);
}

void Indexer::keep(const std::vector<Ready>& batch) {
  workspace_.database().transaction([&] {
    for (const auto& [item, picture, caption] : batch) {
      // A study that was removed while the job ran must not come back.
      if (item.description.source == ItemDescription::studiesSource && !isImported(workspace_, item.path))
        continue;
      store_.add(item, picture, caption);
      ++counts_.indexed;
    }
  });
}

void Indexer::fail(const QString& path, const std::string& cause) {
  ++counts_.failed;
  watcher_.onFailure(path, cause);
}

Indexer::Counts Indexer::finish() {
  embedDecoded();
  return counts_;
}

}  // namespace radask
