#pragma once

#include "tests/support/tiny_model.h"
#include "training/trainer.h"

namespace radask::test {

inline Picture flatPicture(int brightness) {
  return {8, 8, 1, std::vector<std::uint8_t>(64, static_cast<std::uint8_t>(brightness))};
}

/// A run that teaches a tiny model, written into `scratch`, that flat pictures are "dark" or "bright".
inline TrainingRun tinySearchRun(const Path& scratch) {
  writeTinyModel(scratch / "start");
  std::filesystem::create_directory(scratch / "features");
  TrainingRun run{
      .start = ModelFolder::read(scratch / "start"),
      .set = {.pictures = 32, .loadPicture = [](int index) { return flatPicture(8 * index); }},
      .options = {.task = TaskKind::Retrieval, .tuning = Tuning::Head, .epochs = 3, .learningRate = 1e-3},
      .runtime = {Device::Cpu, Precision::Fp32, 1},
      .featureCache = scratch / "features",
      .checkpoint = scratch / "checkpoint"};
  for (int picture = 0; picture < run.set.pictures; ++picture) {
    run.set.pictureKeys.push_back(picture);
    (picture % 4 == 1 ? run.set.validation : run.set.training)
        .push_back({picture, picture < 16 ? "dark" : "bright"});
  }
  return run;
}

/// The model that comes of that run, in `scratch`/searching.
inline Path writeTinySearchModel(const Path& scratch) {
  auto folder = scratch / "searching";
  std::filesystem::create_directories(folder);
  train(tinySearchRun(scratch), folder);
  return folder;
}

}  // namespace radask::test
