#pragma once

#include <nlohmann/json.hpp>
#include <opencv2/core.hpp>

#include "app/asking/picture_files.h"
#include "app/review/tables/verdict_export.h"
#include "app/review/tables/verdict_import.h"
#include "app/workspace/workspace.h"
#include "tests/support/scratch_folder.h"

namespace radask::test {

/// Pictures of different seeds have nothing in common.
inline Picture noise(int seed, int side = 64) {
  Picture picture{side, side, 1, std::vector<std::uint8_t>(static_cast<std::size_t>(side) * side)};
  cv::RNG(seed + 1).fill(picture.pixels, cv::RNG::UNIFORM, 0, 256);
  return picture;
}

/// A workspace, and beside it the pictures 0.png, 1.png and so on.
struct ReviewFolder : ScratchFolder {
  explicit ReviewFolder(int pictures = 0) {
    for (int number = 0; number < pictures; ++number) writePng(picture(number), noise(number));
  }

  [[nodiscard]] QString picture(int number) const { return path(QString("%1.png").arg(number)); }

  /// Throws if a row is bad.
  VerdictImport import(const QString& table) {
    auto result = importVerdicts(workspace, write("verdicts.csv", table.toUtf8()), "ana");
    if (!result.badRows.empty()) throw std::runtime_error(result.badRows.front().cause.toStdString());
    return result;
  }

  std::vector<nlohmann::ordered_json> verdicts(ExportOptions options = {}) {
    options.keepsIdentity = true;
    std::vector<nlohmann::ordered_json> records;
    visitVerdictRecords(workspace, options, [&](const auto& record) { records.push_back(record); });
    return records;
  }

  Workspace workspace{path("workspace")};
};

}  // namespace radask::test
