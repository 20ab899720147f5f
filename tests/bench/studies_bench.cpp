// Times what a reader waits for: opening a workspace, an image, a series and a reformat.

#include <algorithm>
#include <iostream>

#include <fmt/format.h>
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

#include <QCoreApplication>

#include "app/studies/index/index_writer.h"
#include "app/studies/library.h"
#include "app/studies/slices/reformat_stack.h"
#include "app/workspace/workspace.h"
#include "tests/app/imaging/synthetic_dicom.h"
#include "tests/bench/timing.h"
#include "tests/support/scratch_folder.h"

namespace radask::test {
namespace {

SyntheticDicom noise(int side, double z) {
  const auto length = QByteArray::number(side);
  auto image = ctSlice(z, {{"Rows", length},
                           {"Columns", length},
                           {"WindowCenter", "40"},
                           {"WindowWidth", "400"},
                           {"RescaleIntercept", "-1024"}});
  image.samples.resize(static_cast<std::size_t>(side) * side);
  cv::randu(image.samples, 0, 4096);
  return image;
}

void timeImages(const ScratchFolder& folder) {
  const auto radiograph = noise(3000, 0).write(folder.path("radiograph"));
  report("Open, decode, hash and render 3000 x 3000, 16 bits", [&] { render(*ImageFile::open(radiograph)); });

  cv::Mat pixels(512, 512, CV_8U);
  cv::randn(pixels, 128, 8);
  const auto jpeg = folder.path("small.jpg");
  cv::imwrite(jpeg.toStdString(), pixels);
  report("The same for a 512 x 512 JPEG", [&] { render(*ImageFile::open(jpeg)); });
}

void timeSeries(const ScratchFolder& folder) {
  QStringList paths;
  for (int z = 0; z < 500; ++z) paths << noise(512, z).write(folder.path(QString("ct/%1").arg(z)));
  report("A slice of a 500-slice CT, not yet in memory", [&] { std::ignore = FileStack(paths).frame(0); });
  for (const auto plane : {Plane::Coronal, Plane::Sagittal}) {
    report(fmt::format("Its first {} cut", planeName(plane).toStdString()),
           [&] { std::ignore = inPlane(std::make_shared<FileStack>(paths), plane)->frame(256); });
  }
}

void timeWorkspace(int imagesPerStudy) {
  constexpr int images = 100'000;
  const ScratchFolder folder;
  Workspace workspace(folder.path());
  workspace.database().transaction([&] {
    studies::IndexWriter writer(workspace.database(), ImportMode::Add);
    for (int i = 0; i < images; ++i) {
      const auto key = QString::number(i / imagesPerStudy);
      const ImageInfo info{.modality = "CT",
                           .patientName = "Doe^" + key,
                           .patientId = key,
                           .studyUid = key,
                           .studyDate = {2024, 1, 15},
                           .seriesUid = key,
                           .isDicom = true};
      writer.write({.path = QString("/studies/%1").arg(i), .header = {.info = info, .fingerprint = i}});
    }
    writer.finish();
  });
  const auto list = [&](const StudyFilter& filter) {
    Workspace opened(folder.path());
    std::ignore = StudyLibrary(opened).studies(filter);
  };
  report(fmt::format("Open and list {} images in {} studies", images, images / imagesPerStudy),
         [&] { list({}); });
  report("Search them", [&] { list({.text = "doe 123"}); });
}

}  // namespace
}  // namespace radask::test

int main(int argc, char** argv) {
  using namespace radask::test;
  const QCoreApplication application(argc, argv);
  const ScratchFolder folder;
  timeImages(folder);
  timeSeries(folder);
  timeWorkspace(200);
  timeWorkspace(1);
}
