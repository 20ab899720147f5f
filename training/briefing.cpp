#include "training/briefing.h"

#include "inference/models/config_json.h"
#include "training/options_json.h"

namespace radask {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EncoderWeights, file, published)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ModelFolder, path, config, tokenizerFolder, imageEncoder, textEncoder,
                                   fusionWeights, adapters, memory, searchHeads)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Box, left, top, width, height)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Example, picture, question, answers, boxes, category)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrainingSet, pictures, training, keywords)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Runtime, device, precision)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrainingRun, start, set, options, runtime, featureCache, checkpoint,
                                   borrowedMemory)

std::string briefingOf(const TrainingRun& run) { return nlohmann::json(run).dump(); }

TrainingRun runFromBriefing(const std::string& briefing) {
  auto run = nlohmann::json::parse(briefing).get<TrainingRun>();
  run.set.loadPicture = [cache = run.featureCache](int) -> Picture {
    throw Error("This rank cannot see the files in {}. Keep the workspace on a shared drive.",
                cache.string());
  };
  return run;
}

}  // namespace radask
