#pragma once

#include <QFuture>

#include "app/search/item_store.h"
#include "app/search/listing.h"

namespace radask {

class ImageFile;
class Retriever;

/// Embeds the pictures that a space lacks. It decodes a few on all cores, then embeds and stores those, so
/// little is lost if it is stopped.
class Indexer {
 public:
  struct Counts {
    int indexed = 0;
    int known = 0;
    int failed = 0;
  };

  struct Watcher {
    /// Called often. It may throw to stop the work.
    std::function<void(const Counts&)> onPicture = [](auto&) {};
    std::function<void(const QString& path, const std::string& cause)> onFailure = [](auto&, auto&) {};
  };

  Indexer(Workspace& workspace, const ModelFolder& model, Retriever& retriever, Watcher watcher);

  void add(const Listed& listed);
  /// Stores what is still under way.
  Counts finish();
  [[nodiscard]] const ItemStore& store() const { return store_; }

 private:
  struct Decoded {
    Picture square;
    std::string failure;
  };
  struct Decoding {
    SearchItem item;
    QFuture<Decoded> picture;
  };
  struct Ready {
    SearchItem item;
    std::string picture, caption;
  };
  struct OpenFile {
    std::shared_ptr<const ImageFile> file;
    SearchItem facts;
  };

  static OpenFile open(const Listed& listed);
  /// Returns the number of frames in its file.
  int addFrame(const Listed& listed, int frame, std::optional<OpenFile>& opened);
  void decode(SearchItem item, std::shared_ptr<const ImageFile> file);
  void embedDecoded();
  void keep(const std::vector<Ready>& batch);
  void fail(const QString& path, const std::string& cause);

  Workspace& workspace_;
  ImageEncoderConfig encoder_;
  Retriever& retriever_;
  Watcher watcher_;
  ItemStore store_;
  std::vector<Decoding> decoding_;
  Counts counts_;
};

}  // namespace radask
