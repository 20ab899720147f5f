#include <numeric>

#include <rapidcheck.h>

#include <QtConcurrentMap>

#include "app/studies/importing.h"
#include "app/studies/index/stacking.h"
#include "app/studies/slices/named_slice.h"
#include "app/studies/slices/reformat_stack.h"
#include "app/studies/thumbnail.h"
#include "app/workspace/workspace.h"
#include "tests/app/imaging/synthetic_dicom.h"
#include "tests/app/imaging/values.h"
#include "tests/support/refusal_message.h"
#include "tests/support/scratch_folder.h"

namespace radask::test {
namespace {

class SlicesTest : public QObject {
  Q_OBJECT

  ScratchFolder folder_;

  /// Three slices of 2 rows and 3 columns, 4 mm apart. The digits of a value are its slice, row and column.
  QStringList writeVolume(const Attributes& all = {}, const Attributes& last = {}) {
    QStringList paths;
    for (int z = 1; z <= 3; ++z) {
      auto slice = ctSlice(4 * z, {{"Columns", "3"}, {"PixelSpacing", "2|1"}});
      slice.attributes.insert(all);
      if (z == 3) slice.attributes.insert(last);
      slice.samples = {11, 12, 13, 21, 22, 23};
      for (auto& sample : slice.samples) sample += 100 * z;
      paths << slice.write(folder_.path(QString("volume/%1").arg(z)));
    }
    return paths;
  }

  std::shared_ptr<const FileStack> volume(const Attributes& all = {}, const Attributes& last = {}) {
    return std::make_shared<FileStack>(writeVolume(all, last));
  }

 private Q_SLOTS:
  void cutsHaveTheHeadUpAndTrueAspect() {
    const auto coronal = inPlane(volume(), Plane::Coronal);
    QCOMPARE(coronal->size(), 2);
    QCOMPARE(numbersOf(coronal->frame(1).values), (Numbers{321, 322, 323, 221, 222, 223, 121, 122, 123}));
    QVERIFY(coronal->frame(1).spacing == PixelSpacing(4, 1));
    QCOMPARE(coronal->render(1).picture.height, 12);

    const auto sagittal = inPlane(volume(), Plane::Sagittal);
    QCOMPARE(numbersOf(sagittal->frame(2).values), (Numbers{313, 323, 213, 223, 113, 123}));
    QVERIFY(sagittal->frame(2).spacing == PixelSpacing(4, 2));
    QCOMPARE(sagittal->render(2).sides, SideLayout::Unrelated);
  }

  void cutsOfAPronePatientKeepTheRightOnTheLeft() {
    const auto coronal = inPlane(volume({{"ImageOrientationPatient", "-1|0|0|0|-1|0"}}), Plane::Coronal);
    QCOMPARE(numbersOf(coronal->frame(0).values.row(0)), (Numbers{313, 312, 311}));
  }

  void cutsTakeEachSlicesOwnRescale() {
    const auto coronal = inPlane(volume({}, {{"RescaleSlope", "0.5"}}), Plane::Coronal);
    QCOMPARE(numbersOf(coronal->frame(0).values.col(0)), (Numbers{155.5, 211, 111}));
  }

  void irregularVolumesAreRefused() {
    const auto cut = [this](const Attributes& last) { return inPlane(volume({}, last), Plane::Coronal); };
    VERIFY_REFUSED(cut({{"ImagePositionPatient", "0|0|16"}}), "unevenly spaced");
    VERIFY_REFUSED(cut({{"ImagePositionPatient", "0|3|12"}}), "tilted gantry");
    VERIFY_REFUSED(cut({{"ImageOrientationPatient", "1|0|0|0|0.8|0.6"}}), "not parallel");
    VERIFY_REFUSED(cut({{"PixelSpacing", "1|1"}}), "differ in size");
    VERIFY_REFUSED(cut({{"ImagePositionPatient", ""}}), "do not say where");
  }

  void threadsGetTheSameValuesWithinATinyBudget() {
    constexpr qsizetype twoSlices = sizeof(float) * 2 * 6;
    const auto cache = std::make_shared<FrameCache>(twoSlices);
    auto axial = std::make_shared<const FileStack>(writeVolume(), cache);
    auto sagittal = inPlane(axial, Plane::Sagittal);
    QList<int> turns(300);
    std::iota(turns.begin(), turns.end(), 0);
    const auto right = QtConcurrent::blockingMapped(turns, [&](int turn) {
      const int index = turn % 3;
      return numbersOf(axial->frame(index).values).first() == 111 + 100 * index &&
             numbersOf(sagittal->frame(index).values).first() == 311 + index &&
             cache->usedBytes() <= twoSlices;
    });
    QVERIFY(!right.contains(false));
    QCOMPARE_GT(cache->usedBytes(), 0);
    sagittal.reset();
    axial.reset();
    QCOMPARE(cache->usedBytes(), 0);
  }

  void framesStoredOutOfOrderAreSorted() {
    SyntheticDicom enhanced = ctSlice(0, {{"NumberOfFrames", "3"}, {"Rows", "1"}, {"Columns", "1"}});
    enhanced.samples = {20, 30, 10};
    for (int i = 0; i < 3; ++i) {
      const auto group = "PerFrameFunctionalGroupsSequence[" + QByteArray::number(i) + "]";
      enhanced.attributes[group + ".PlanePositionSequence[0].ImagePositionPatient"] =
          "0|0|" + QByteArray::number(enhanced.samples[i]);
    }
    const auto stack =
        std::make_shared<const FileStack>(QStringList{enhanced.write(folder_.path("enhanced"))});
    QCOMPARE(stack->name(0).frame, 3);
    QCOMPARE(stack->indexOf(stack->name(2)), 2);
    QCOMPARE(numbersOf(inPlane(stack, Plane::Coronal)->frame(0).values), (Numbers{30, 20, 10}));
  }

  void aNameMakesItsPictureAgain() {
    Workspace workspace(folder_.path("workspace"));
    const StudyLibrary library(workspace);
    const auto axial = volume();
    importPaths(workspace, {folder_.path("volume")}, ImportMode::Add,
                [](const ImportBatch&) { return true; });
    PictureName last;
    for (const auto plane : {Plane::Axial, Plane::Coronal, Plane::Sagittal}) {
      const auto first = inPlane(axial, plane)->render(1, Window{300, 200});
      const auto found = findSlice(library, last = first.name);
      QCOMPARE(found.index, 1);
      QCOMPARE(found.stack->render(found.index, last.window).picture.pixels, first.picture.pixels);
    }
    QVERIFY(!axial->indexOf(last));
    writeVolume({}, {{"SOPInstanceUID", "1.9"}});
    VERIFY_REFUSED(findSlice(library, last), "has changed");
  }

  void thumbnailsKeepTheAspect() {
    const auto picture = thumbnail(writeVolume().first(), 40);
    QCOMPARE(QSize(picture.width, picture.height), QSize(30, 40));
    QCOMPARE(picture.pixels.size(), 1200U);
  }

  void stacksHoldEverySliceOnceAndNeverMixEchoes() {
    QVERIFY(rc::check([](const std::vector<std::pair<std::int8_t, bool>>& heightsAndEchoes) {
      std::vector<studies::SliceRecord> slices;
      slices.reserve(heightsAndEchoes.size());
      for (const auto& [height, second] : heightsAndEchoes) {
        slices.push_back({.id = std::ssize(slices),
                          .kind = second ? "echo 2" : "echo 1",
                          .geometry = {{PatientVector(0, 0, height), standardOrientation(Plane::Axial)}}});
      }
      std::vector<int> uses(slices.size());
      for (const auto& stack : studies::arrangeStacks(slices)) {
        const auto height = [](const studies::SliceRecord& slice) { return slice.geometry->positionMm[2]; };
        RC_ASSERT(std::ranges::is_sorted(stack.slices, {}, height));
        const bool cine = height(stack.slices.front()) == height(stack.slices.back());
        const bool repeats = std::ranges::adjacent_find(stack.slices, {}, height) != stack.slices.end();
        RC_ASSERT(cine || !repeats);
        for (const auto& slice : stack.slices)
          uses[slice.id] += slice.kind == stack.slices.front().kind ? 1 : 2;
      }
      RC_ASSERT(uses == std::vector(slices.size(), 1));
    }));
  }
};

}  // namespace
}  // namespace radask::test

QTEST_GUILESS_MAIN(radask::test::SlicesTest)
#include "slices_test.moc"
