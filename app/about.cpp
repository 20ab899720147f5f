#include "app/about.h"

#include <dcmtk/dcmdata/dcuid.h>
#include <opencv2/core/utility.hpp>

#include <QSysInfo>

#include "app/worded.h"
#include "inference/engine/versions.h"

namespace radask {

std::vector<std::pair<QString, QString>> aboutThisProgram(const Runtime& runtime) {
  const auto [device, precision, threads] = settle(runtime);
  return {{"radask", RADASK_VERSION},
          {"system", worded("{}, {}", QSysInfo::prettyProductName(), QSysInfo::currentCpuArchitecture())},
          {"device", QString::fromUtf8(nameOf(device))},
          {"precision", QString::fromUtf8(nameOf(precision))},
          {"threads", QString::number(threads)},
          {"libtorch", QString::fromStdString(libtorchVersion())},
          {"qt", qVersion()},
          {"dcmtk", OFFIS_DCMTK_VERSION},
          {"opencv", QString::fromStdString(cv::getVersionString())}};
}

}  // namespace radask
