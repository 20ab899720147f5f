#include "app/imaging/rendering.h"

#include <QCryptographicHash>

#include "app/imaging/grey_scale.h"
#include "app/imaging/image_file.h"
#include "tests/app/imaging/synthetic_dicom.h"
#include "tests/app/imaging/values.h"
#include "tests/support/refusal_message.h"
#include "tests/support/scratch_folder.h"

namespace radask::test {
namespace {

class RenderingTest : public QObject {
  Q_OBJECT

  ScratchFolder folder_;

  /// The rows 1 2 3 and 4 5 6, which show as they are.
  std::shared_ptr<const ImageFile> open(Attributes attributes) {
    attributes.insert({{"Rows", "2"}, {"Columns", "3"}, {"WindowCenter", "128"}, {"WindowWidth", "256"}});
    return ImageFile::open(SyntheticDicom{attributes, {1, 2, 3, 4, 5, 6}}.write(folder_.path("image")));
  }

 private Q_SLOTS:
  void standardOrientation_data() {
    QTest::addColumn<Attributes>("attributes");
    QTest::addColumn<Numbers>("pixels");
    QTest::addColumn<QString>("leftAndTop");
    QTest::addColumn<bool>("facing");
    const auto cosines = [](const char* values) { return Attributes{{"ImageOrientationPatient", values}}; };
    const Numbers stored{1, 2, 3, 4, 5, 6};
    const Numbers mirrored{3, 2, 1, 6, 5, 4};
    QTest::newRow("no tags") << Attributes() << stored << "" << true;
    QTest::newRow("nonsense") << cosines("0|0|0|0|0|0") << stored << "" << true;
    QTest::newRow("axial") << cosines("1|0|0|0|1|0") << stored << "R A" << true;
    QTest::newRow("prone") << cosines("-1|0|0|0|-1|0") << Numbers{6, 5, 4, 3, 2, 1} << "R A" << true;
    QTest::newRow("on one side") << cosines("0|1|0|-1|0|0") << Numbers{4, 1, 5, 2, 6, 3} << "R A" << true;
    QTest::newRow("oblique") << cosines("1|0|0|0|0.8|-0.6") << stored << "R AH" << true;
    QTest::newRow("coronal, head down")
        << cosines("1|0|0|0|0|1") << Numbers{4, 5, 6, 1, 2, 3} << "R H" << true;
    QTest::newRow("sagittal") << cosines("0|-1|0|0|0|-1") << mirrored << "A H" << false;
    QTest::newRow("radiograph from behind")
        << Attributes{{"PatientOrientation", "R|F"}} << mirrored << "R H" << true;
    QTest::newRow("lateral radiograph") << Attributes{{"ViewPosition", "LL"}} << stored << "" << false;
    QTest::newRow("mammogram") << Attributes{{"Modality", "MG"}, {"PatientOrientation", "A|FR"}} << stored
                               << "P HL" << false;
  }

  void standardOrientation() {
    QFETCH(Attributes, attributes);
    const auto file = open(attributes);
    const auto rendering = render(*file);
    QTEST(numbersOf(cv::Mat(rendering.picture.pixels)), "pixels");
    QTEST(rendering.sides == SideLayout::Facing, "facing");

    const auto viewed = inStandardOrientation(file->frame(1));
    QTEST(numbersOf(viewed.values), "pixels");
    const auto letters = edgeLetters(viewed);
    QTEST(letters ? letters->left + ' ' + letters->top : QString(), "leftAndTop");
  }

  void picturesHaveTrueAspect() {
    const auto size = [this](const Attributes& attributes) {
      const auto picture = render(*open(attributes)).picture;
      return QSize(picture.width, picture.height);
    };
    QCOMPARE(size({{"PixelSpacing", "2|0.5"}}), QSize(3, 8));
    QCOMPARE(size({{"PixelAspectRatio", "1|2"}}), QSize(6, 2));
    QCOMPARE(size({{"PixelSpacing", "2|0.5"}, {"ImageOrientationPatient", "0|1|0|1|0|0"}}), QSize(8, 3));
    QCOMPARE_LE(size({{"PixelSpacing", "1e30|1e-30"}}).height(), 4096);
  }

  void aGivenWindowReplacesTheFilesAndIsNamed() {
    const auto file = open({});
    const auto rendering = render(*file, 1, parseWindow("4/4"));
    QCOMPARE(numbersOf(cv::Mat(rendering.picture.pixels)), (Numbers{0, 0, 85, 170, 255, 255}));
    const auto hash = QCryptographicHash::hash(contentsOf(file->path()), QCryptographicHash::Sha256).toHex();
    QVERIFY(rendering.name == PictureName(file->path(), hash, 1, Window(4, 4)));
  }

  void parsesWindows() {
    QVERIFY(parseWindow("Soft-Tissue") == Window(400, 40));
    QVERIFY(parseWindow(" 1500 / −600.5") == Window(1500, -600.5));
    for (const auto* wrong : {"", "400", "0/40", "400/x", "inf/0", "1/2/3"})
      VERIFY_REFUSED(parseWindow(wrong), "lung");
  }

  void autoWindowIgnoresBackgroundAndOutliers() {
    cv::Mat_<float> values(100, 100, -3024.F);
    for (int row = 50; row < 100; ++row) values.row(row) = static_cast<float>(row);
    values(75, 0) = 30000;
    QVERIFY(autoWindow({values}) == Window(50, 75));
  }

  void namesReadNaturally() {
    QCOMPARE(readableName("Doe^Jane^Q^^"), "Doe, Jane Q");
    QCOMPARE(readableName("=山田"), "山田");
  }
};

}  // namespace
}  // namespace radask::test

QTEST_GUILESS_MAIN(radask::test::RenderingTest)
#include "rendering_test.moc"
