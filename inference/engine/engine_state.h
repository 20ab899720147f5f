#pragma once

#include <list>
#include <map>

#include "inference/checks/judge.h"
#include "inference/engine/engine.h"
#include "inference/engine/passes.h"
#include "inference/explain/score.h"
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

  /// `encode` is called only if the picture is not cached.
  const CachedPicture& cached(const Picture& picture,
                              const std::function<EncodedImage(const at::Tensor& pixels)>& encode);
  const CachedPicture& encoded(const Picture& picture);
  [[nodiscard]] Square squareOf(const Picture& picture) const;
  [[nodiscard]] at::Tensor pixelsOf(const Picture& square) const;
  [[nodiscard]] EncodedImage encodeSquare(const Picture& square) const;
  /// [1, T]
  [[nodiscard]] at::Tensor idsOf(std::string_view question) const;
  [[nodiscard]] at::Tensor mapOf(const CachedPicture& picture, const Tokens& text, const Score& score,
                                 const MapOptions& options) const;
  /// All of a prediction that does not depend on which picture it is.
  [[nodiscard]] Prediction predict(const Passes::Answered& answered, std::string_view question) const;
  [[nodiscard]] Prediction predict(const EncodedImage& image, std::string_view question) const;

  ModelFolder folder;
  Backend backend;
  std::unique_ptr<Tokenizer> tokenizer;
  std::unique_ptr<Network> model;
  Passes passes;
  Judge judge;
  std::list<CachedPicture> recent;  // the latest first
  std::optional<Retriever> retriever;
  at::Tensor otherPictures;  // their tokens
  std::map<std::string, std::vector<int>, std::less<>> answersOnOthers;
};

template <typename Work>
auto Engine::withRoom(const Work& work) {
  try {
    return work();
  } catch (const c10::Error& error) {
    if (!isOutOfGpuMemory(error)) throw;
  }
  leaveGpu(state_->folder);
  return work();
}

}  // namespace radask
