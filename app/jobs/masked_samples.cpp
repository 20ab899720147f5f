#include "app/jobs/masked_samples.h"

#include "app/paths.h"
#include "app/workspace/workspace.h"
#include "inference/json_file.h"

namespace radask {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Picture, width, height, channels, pixels)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SampleToken, text, guess)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MaskedSample, original, masked, restored, tokens)

MaskedSamples::MaskedSamples(const Workspace& workspace, std::int64_t job)
    : file_(workspace.folder("cache/samples").filePath(QString::number(job) + ".cbor")) {}

void MaskedSamples::write(const std::vector<MaskedSample>& samples) const {
  writeFile(toPath(file_), [&](std::ostream& file) { Json::to_cbor(samples, file); });
}

std::vector<MaskedSample> MaskedSamples::read() const {
  if (!QFile::exists(file_)) return {};
  return Json::from_cbor(readFile(toPath(file_)));
}

void MaskedSamples::remove() const { QFile::remove(file_); }

}  // namespace radask
