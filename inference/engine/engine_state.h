#pragma once

#include <list>
#include <map>

#include "inference/checks/judge.h"
#include "inference/engine/engine.h"
#include "inference/models/m3ae.h"
#include "inference/retrieval/retriever.h"
#include "inference/text/tokenizer.h"

namespace radask {

struct Engine::State {
  struct CachedPicture {
    std::tuple<int, int, std::size_t> key;
    Square square;
    EncodedImage image;
    std::optional<Doubt> doubt;
  };

  State(ModelFolder source, const Runtime& runtime);

  const CachedPicture& encoded(const Picture& picture);
  [[nodiscard]] Square squareOf(const Picture& picture) const;
  [[nodiscard]] EncodedImage encodeSquare(const Picture& square) const;
  /// [1, T]
  [[nodiscard]] at::Tensor idsOf(std::string_view question) const;
  /// All of a prediction that does not depend on which picture it is.
  [[nodiscard]] Prediction predict(const EncodedImage& image, std::string_view question) const;

  ModelFolder folder;
  Backend backend;
  std::unique_ptr<Tokenizer> tokenizer;
  M3ae model;
  Judge judge;
  std::list<CachedPicture> recent;  // the latest first
  std::optional<Retriever> retriever;
  std::optional<Stream> otherPictures;
  std::map<std::string, std::vector<int>, std::less<>> answersOnOthers;
};

}  // namespace radask
