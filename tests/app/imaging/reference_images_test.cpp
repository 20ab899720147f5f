#include <clocale>

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include "app/imaging/frame_summary.h"
#include "app/imaging/image_file.h"
#include "app/imaging/refusal.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/shared_data.h"

namespace radask::test {
namespace {

double largestDifference(std::span<const double> found, const QJsonValue& expected) {
  const auto numbers = expected.toArray();
  if (std::ssize(found) != numbers.size()) return INFINITY;
  double largest = 0;
  for (int i = 0; i < numbers.size(); ++i)
    largest = std::max(largest, std::abs(found[i] - numbers[i].toDouble()));
  return largest;
}

/// Files from many scanners and toolkits, against values that other software decoded.
class ReferenceImagesTest : public QObject {
  Q_OBJECT

  QDir root_{sharedPath("imaging")};

  static void compareValues(const ImageFile& file, const QJsonObject& expected) {
    const auto frame = file.frame(1);
    const auto summary = summarize(frame);
    const double tolerance = expected["tolerance"].toDouble();
    QCOMPARE(frame.isColor(), expected["color"].toBool());
    QCOMPARE_LE(largestDifference(summary.display, expected["display"]), tolerance);
    QCOMPARE_LE(largestDifference(summary.rgbMeans, expected["rgb_means"]), tolerance);
    std::vector<double> spacing;
    if (frame.spacing) spacing = {frame.spacing->betweenRowsMm, frame.spacing->betweenColumnsMm};
    QCOMPARE_LE(largestDifference(spacing, expected["pixel_spacing"]), 1e-6);

    const double min = expected["values"]["min"].toDouble();
    const double max = expected["values"]["max"].toDouble();
    const double lastMean = expected["last_frame_mean"].toDouble();
    const bool lossy = tolerance > 2;
    const double exact =
        frame.isColor() ? 1 : 1e-5 * std::max({std::abs(min), std::abs(max), std::abs(lastMean)});
    QCOMPARE_LE(largestDifference(std::array{summary.min, summary.max}, QJsonArray{min, max}),
                lossy ? 0.03 * (max - min) : exact);
    QCOMPARE_LE(largestDifference(std::array{summary.mean, summarize(file.frame(file.info().frames)).mean},
                                  QJsonArray{expected["values"]["mean"], lastMean}),
                lossy ? 0.005 * (max - min) : exact);
  }

 private Q_SLOTS:
  void initTestCase() {
    if (!root_.exists()) QSKIP("The reference images are not here.");
    // Where the machine has it, a locale with a decimal comma shows that none of this depends on one.
    qInfo("Numeric locale: %s",
          std::setlocale(LC_NUMERIC, "de_DE.UTF-8") != nullptr ? "German" : "unchanged");
  }

  void agrees_data() {
    QTest::addColumn<QJsonObject>("expected");
    for (const auto& line : contentsOf(root_.filePath("expected.jsonl")).trimmed().split('\n')) {
      const auto expected = QJsonDocument::fromJson(line).object();
      QTest::newRow(qPrintable(expected["path"].toString())) << expected;
    }
  }

  void agrees() {
    QFETCH(const QJsonObject, expected);
    const auto path = root_.filePath("files/" + expected["path"].toString());
    ImageInfo info;
    QString status = "image";
    try {
      const auto file = ImageFile::open(path);
      info = file->info();
      QCOMPARE((QJsonArray{info.rows, info.columns, info.frames}),
               (QJsonArray{expected["rows"], expected["columns"], expected["frames"]}));
      compareValues(*file, expected);
      const auto header = ImageFile::readHeader(path);
      QVERIFY(header.info == info && header.placement == file->placement(1));
      QCOMPARE(file->tags().empty(), !info.isDicom);
    } catch (const NotAnImage& other) {
      info = other.info();
      status = "not_image";
    } catch (const Error&) {
      status = "damaged";
    }
    QCOMPARE(status, expected["status"].toString());
    QCOMPARE(info.modality, expected["modality"].toString());
    QCOMPARE(info.patientName, expected["patient_name"].toString());
  }
};

}  // namespace
}  // namespace radask::test

QTEST_GUILESS_MAIN(radask::test::ReferenceImagesTest)
#include "reference_images_test.moc"
