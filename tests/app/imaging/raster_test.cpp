#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>
#include <rapidcheck.h>

#include <QDataStream>

#include "app/imaging/image_file.h"
#include "app/imaging/rendering.h"
#include "tests/app/imaging/values.h"
#include "tests/support/refusal_message.h"
#include "tests/support/scratch_folder.h"

namespace radask::test {
namespace {

enum TiffField : quint16 {
  Width = 256,
  Length,
  Bits,
  Photometric = 262,
  Offset = 273,
  Turn,
  Samples = 277,
  Count = 279,
  Extra = 338
};

/// A big-endian TIFF, or without pixels an EXIF block.
QByteArray tiff(QMap<quint16, quint16> fields, const QByteArray& pixels = {}) {
  fields.insert({{Offset, 8}, {Count, pixels.size()}});
  QByteArray bytes;
  QDataStream out(&bytes, QIODevice::WriteOnly);
  out << quint32{0x4D4D002A} << static_cast<quint32>(8 + pixels.size());
  out.writeRawData(pixels.constData(), pixels.size());
  out << static_cast<quint16>(fields.size());
  for (const auto& [field, value] : fields.asKeyValueRange())
    out << field << quint16{3} << quint32{1} << value << quint16{0};
  out << quint32{0};
  return bytes;
}

QByteArray encoded(const std::string& extension, const cv::Mat& pixels, QByteArray exif = {}) {
  std::vector<int> kinds;
  std::vector<cv::Mat> metadata;
  if (!exif.isEmpty()) {
    kinds.push_back(cv::IMAGE_METADATA_EXIF);
    metadata.emplace_back(1, static_cast<int>(exif.size()), CV_8U, exif.data());
  }
  std::vector<uchar> bytes;
  cv::imencodeWithMetadata(extension, pixels, kinds, metadata, bytes);
  return QByteArrayView(bytes).toByteArray();
}

class RasterTest : public QObject {
  Q_OBJECT

  ScratchFolder folder_;

  std::shared_ptr<const ImageFile> open(const QByteArray& bytes) {
    return ImageFile::open(folder_.write("größe.dcm", bytes));
  }
  Numbers shown(const QByteArray& bytes) { return numbersOf(cv::Mat(render(*open(bytes)).picture.pixels)); }

 private Q_SLOTS:
  void eightBitsComeThroughUnchanged() {
    cv::Mat_<uchar> grey(16, 16);
    std::iota(grey.begin(), grey.end(), 0);
    QCOMPARE(shown(encoded(".png", grey)), numbersOf(grey));
    QCOMPARE(shown(encoded(".png", cv::Mat_<uchar>({100, 101}))), (Numbers{100, 101}));
    QCOMPARE(shown(encoded(".png", cv::Mat(1, 1, CV_8UC3, cv::Scalar(1, 2, 3)))), (Numbers{3, 2, 1}));
  }

  void sixteenBitsKeepTheirValues() {
    const cv::Mat_<ushort> grey({1000, 2000, 6000});
    for (const auto* extension : {".png", ".tif"}) {
      QCOMPARE(numbersOf(open(encoded(extension, grey))->frame(1).values), numbersOf(grey));
      QCOMPARE(shown(encoded(extension, grey)), (Numbers{0, 51, 255}));
    }
  }

  void alphaIsBlendedOverBlackOnce() {
    const Numbers fifth{51, 20, 0};
    QCOMPARE(shown(encoded(".png", cv::Mat(1, 1, CV_8UC4, cv::Scalar(0, 100, 255, 51)))), fifth);
    QCOMPARE(shown(encoded(".png", cv::Mat(1, 1, CV_16UC4, cv::Scalar(0, 100, 255, 51) * 257))), fifth);
    for (const auto& [bits, hex] : {std::pair(8, "FF640033"), std::pair(16, "FFFF646400003333")}) {
      QCOMPARE(shown(tiff({{Width, 1}, {Length, 1}, {Bits, bits}, {Photometric, 2}, {Samples, 4}, {Extra, 2}},
                          QByteArray::fromHex(hex))),
               fifth);
    }
  }

  void aTransparentGreyIsBlack() {
    constexpr int afterFirstChunk = 33;
    const auto level200IsTransparent = QByteArray::fromHex("0000000274524E5300C8E32C87BA");
    const auto png =
        encoded(".png", cv::Mat_<uchar>({100, 200})).insert(afterFirstChunk, level200IsTransparent);
    QCOMPARE(shown(png), (Numbers{100, 0}));
  }

  void whiteIsZeroIsInverted() {
    for (const auto& [bits, hex] : {std::pair(8, "00FF"), std::pair(16, "0000FFFF")}) {
      QCOMPARE(
          shown(tiff({{Width, 2}, {Length, 1}, {Bits, bits}, {Photometric, 0}}, QByteArray::fromHex(hex))),
          (Numbers{255, 0}));
    }
  }

  void turnsUpright_data() {
    QTest::addColumn<int>("turn");
    QTest::addColumn<Numbers>("expected");
    const QList<Numbers> upright{{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                                 {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3},
                                 {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
    for (int turn = 1; turn <= 8; ++turn) QTest::addRow("%d", turn) << turn << upright[turn - 1];
  }

  void turnsUpright() {
    QFETCH(int, turn);
    const cv::Mat_<uchar> stored({2, 3}, {1, 2, 3, 4, 5, 6});
    const auto exif = tiff({{Turn, turn}});
    const auto asTiff = [turn](int bits, const char* hex) {
      return tiff({{Width, 3}, {Length, 2}, {Bits, bits}, {Photometric, 1}, {Turn, turn}},
                  QByteArray::fromHex(hex));
    };
    for (const auto& bytes :
         {encoded(".png", stored, exif), asTiff(8, "010203040506"), asTiff(16, "000100020003000400050006")}) {
      QTEST(numbersOf(open(bytes)->frame(1).values), "expected");
    }
    const auto jpeg = open(encoded(".jpg", stored, exif));
    QCOMPARE(jpeg->info().rows, turn > 4 ? 3 : 2);
    QCOMPARE(jpeg->frame(1).values.rows, jpeg->info().rows);
  }

  void refusesWithTheCause() {
    cv::Mat noise(64, 64, CV_8U);
    cv::randu(noise, 0, 256);
    VERIFY_REFUSED(open(encoded(".png", noise).chopped(100)), "cut short");
    VERIFY_REFUSED(open(encoded(".jpg", noise).chopped(100))->frame(1), "damaged");
    VERIFY_REFUSED(open(tiff({{Width, 60000}, {Length, 60000}})), "over the limit");
    VERIFY_REFUSED(open("Dear colleague"), "not a DICOM, PNG, JPEG or TIFF");
    VERIFY_REFUSED(open({}), "empty");
  }

  void corruptHeadersGiveASizeOrAnError() {
    const cv::Mat pixels = cv::Mat::zeros(4, 4, CV_8U);
    const auto exif = tiff({{Turn, 6}});
    QVERIFY(rc::check([&] {
      auto bytes = *rc::gen::element(0, 1) == 0 ? encoded(*rc::gen::element(".png", ".jpg"), pixels, exif)
                                                : encoded(".tif", pixels);
      bytes[*rc::gen::resize(100, rc::gen::inRange<qsizetype>(4, bytes.size()))] =
          *rc::gen::arbitrary<char>();
      try {
        RC_ASSERT(open(bytes)->info().rows > 0);
      } catch (const Error& error) {
        RC_ASSERT(QString(error.what()).contains("größe.dcm"));
      }
    }));
  }
};

}  // namespace
}  // namespace radask::test

QTEST_GUILESS_MAIN(radask::test::RasterTest)
#include "raster_test.moc"
