#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>
#include <rapidcheck.h>

#include <QtEndian>

#include "app/imaging/dicom/lookup_tables.h"
#include "app/imaging/dicom/skim.h"
#include "app/imaging/grey_scale.h"
#include "app/imaging/image_file.h"
#include "app/imaging/refusal.h"
#include "tests/app/imaging/synthetic_dicom.h"
#include "tests/app/imaging/values.h"
#include "tests/support/refusal_message.h"
#include "tests/support/scratch_folder.h"

namespace radask::test {
namespace {

constexpr auto implicitVr = "1.2.840.10008.1.2";
constexpr auto bigEndian = "1.2.840.10008.1.2.2";
constexpr auto jpeg2000 = "1.2.840.10008.1.2.4.90";
constexpr auto jpegBaseline = "1.2.840.10008.1.2.4.50";

Attributes color(const QByteArray& model, const Attributes& more = {}) {
  Attributes attributes{{"PhotometricInterpretation", model},
                        {"SamplesPerPixel", "3"},
                        {"BitsAllocated", "8"},
                        {"PlanarConfiguration", "0"}};
  attributes.insert(more);
  return attributes;
}

/// The same table for red, green and blue. `words` are hexadecimal.
Attributes palette(const QByteArray& descriptor, const QByteArray& prefix, const QByteArray& words) {
  Attributes attributes{{"PhotometricInterpretation", "PALETTE COLOR"}};
  for (const QByteArray channel : {"Red", "Green", "Blue"}) {
    attributes[channel + "PaletteColorLookupTableDescriptor"] = descriptor;
    attributes[prefix + channel + "PaletteColorLookupTableData"] = words;
  }
  return attributes;
}

QByteArray jpegOf(const cv::Mat& pixels) {
  std::vector<uchar> bytes;
  cv::imencode(".jpg", pixels, bytes);
  return QByteArrayView(bytes).toByteArray();
}

class DicomTest : public QObject {
  Q_OBJECT

  ScratchFolder folder_;

  QString write(const SyntheticDicom& dicom) { return dicom.write(folder_.path("image.png")); }
  std::shared_ptr<const ImageFile> open(const SyntheticDicom& dicom) { return ImageFile::open(write(dicom)); }

  static void addColumns() {
    QTest::addColumn<SyntheticDicom>("dicom");
    QTest::addColumn<Numbers>("expected");
  }
  static void row(const char* name, const SyntheticDicom& dicom, const Numbers& expected) {
    QTest::newRow(name) << dicom << expected;
  }

 private Q_SLOTS:
  void lastFrameHasTheRightValues_data() {
    addColumns();
    row("unused high bits", {{{"BitsStored", "12"}}, {0xF001, 0x0FFF}}, {1, 4095});
    row("signed 12 bits", {{{"BitsStored", "12"}, {"PixelRepresentation", "1"}}, {0x0FFF, 0x0800}},
        {-1, -2048});
    row("old high bit", {{{"BitsStored", "12"}, {"HighBit", "15"}}, {0x0010, 0xFFF0}}, {1, 4095});
    row("unsigned 32 bits", {{{"BitsAllocated", "32"}}, {7, -256}}, {7, 4294967040});
    row("1-bit frame that starts mid-byte",
        {{{"BitsAllocated", "1"}, {"Columns", "5"}, {"NumberOfFrames", "2"}}, {1, 1, 1, 1, 1, 0, 1, 0, 0, 1}},
        {0, 1, 0, 0, 1});
    row("big-endian bytes at an odd offset",
        {{{"BitsAllocated", "8"}, {"Columns", "3"}, {"NumberOfFrames", "2"}}, {1, 2, 3, 4, 5, 6}, bigEndian},
        {4, 5, 6});
    row("floats",
        {{{"Rows", "1"}, {"Columns", "2"}, {"BitsAllocated", "32"}, {"FloatPixelData", "-0.25|1e6"}}, {}},
        {-0.25, 1e6});
    row("no preamble", {.syntax = implicitVr, .withPreamble = false}, {0, 1, 2, 3});
    row("fractional slope", {{{"RescaleSlope", "+0.25 "}, {"RescaleIntercept", "-1.5"}}, {0, 3}},
        {-1.5, -0.75});
    row("blank slope", {{{"RescaleSlope", ""}, {"RescaleIntercept", "-1024"}}, {24}}, {-1000});
    row("modality LUT before rescale, clamped",
        {{{"ModalityLUTSequence[0].LUTDescriptor", "2|1|16"},
          {"ModalityLUTSequence[0].LUTData", "000A|0014"},
          {"RescaleSlope", "9"}}},
        {10, 10, 20, 20});
    row("own group before shared before top",
        {{{"Columns", "1"},
          {"NumberOfFrames", "2"},
          {"RescaleSlope", "2"},
          {"SharedFunctionalGroupsSequence[0].PixelValueTransformationSequence[0].RescaleSlope", "3"},
          {"PerFrameFunctionalGroupsSequence[1].PixelValueTransformationSequence[0].RescaleSlope", "5"}},
         {1, 10}},
        {50});
    row("planar RGB", {color("RGB", {{"PlanarConfiguration", "1"}}), {1, 2, 3, 4, 5, 6}}, {1, 3, 5, 2, 4, 6});
    row("12-bit RGB", {color("RGB", {{"BitsAllocated", "16"}, {"BitsStored", "12"}}), {4095, 0, 819}},
        {255, 0, 51});
    row("YBR", {color("YBR_FULL"), {76, 85, 255}}, {254, 0, 0});
    row("YBR 4:2:2", {color("YBR_FULL_422", {{"Columns", "2"}}), {10, 20, 128, 138}},
        {24, 3, 10, 34, 13, 20});
    row("YBR of studio range", {color("YBR_PARTIAL_422"), {16, 128, 128, 235, 128, 128}},
        {0, 0, 0, 255, 255, 255});
    row("16-bit palette", {palette("2|1|16", "", "3333|FFFF"), {0, 9}}, {51, 51, 51, 255, 255, 255});
    row("packed 8-bit palette", {palette("2|0|8", "", "140A"), {0, 1}}, {10, 10, 10, 20, 20, 20});
    row("8-bit palette in words", {palette("2|0|8", "", "000A|0014"), {0, 1}}, {10, 10, 10, 20, 20, 20});
    row("segmented palette of 65536", {palette("0|0|16", "Segmented", "0|1|0|1|FFFF|FFFF"), {13107, 65535}},
        {51, 51, 51, 255, 255, 255});
  }

  void lastFrameHasTheRightValues() {
    QFETCH(SyntheticDicom, dicom);
    const auto file = open(dicom);
    QTEST(numbersOf(file->frame(file->info().frames).values), "expected");
  }

  void showsTheRightGreys_data() {
    addColumns();
    const auto window = [](const QByteArray& level, const QByteArray& width, const Attributes& more = {}) {
      SyntheticDicom dicom{more};
      dicom.attributes.insert({{"WindowCenter", level}, {"WindowWidth", width}});
      return dicom;
    };
    row("no window", {}, {0, 85, 170, 255});
    row("linear", window("3", "6"), {0, 51, 102, 153});
    row("width of 1", window("1.5", "1"), {0, 0, 255, 255});
    row("first usable window", window("9|3", "0|6"), {0, 51, 102, 153});
    row("linear exact", window("2.5", "5", {{"VOILUTFunction", "LINEAR_EXACT"}}), {0, 51, 102, 153});
    row("sigmoid", window("1", "4", {{"VOILUTFunction", "SIGMOID"}}), {69, 128, 186, 225});
    row("MONOCHROME1", window("3", "6", {{"PhotometricInterpretation", "MONOCHROME1"}}),
        {255, 204, 153, 102});
    row("inverted once",
        {{{"PhotometricInterpretation", "MONOCHROME1"}, {"PresentationLUTShape", "INVERSE"}}},
        {255, 170, 85, 0});
    row("shared group's window",
        window("99", "1",
               {{"SharedFunctionalGroupsSequence[0].FrameVOILUTSequence[0].WindowCenter", "3"},
                {"SharedFunctionalGroupsSequence[0].FrameVOILUTSequence[0].WindowWidth", "6"}}),
        {0, 51, 102, 153});
    row("VOI LUT from below 0, after a blank one",
        {{{"RescaleIntercept", "-2"},
          {"VOILUTSequence[0].LUTDescriptor", ""},
          {"VOILUTSequence[1].LUTDescriptor", "2|65535|12"},
          {"VOILUTSequence[1].LUTData", "0333|0FFF"}}},
        {51, 51, 255, 255});
    row("padding range", {{{"PixelPaddingValue", "1"}, {"PixelPaddingRangeLimit", "0"}}}, {0, 0, 0, 255});
    row("all padding", {{{"PixelPaddingValue", "0"}, {"PixelPaddingRangeLimit", "3"}}}, {0, 85, 170, 255});
    row("not a number",
        {{{"Rows", "1"}, {"Columns", "3"}, {"BitsAllocated", "32"}, {"FloatPixelData", "NaN|0.001|0.002"}},
         {}},
        {0, 0, 255});
  }

  void showsTheRightGreys() {
    QFETCH(SyntheticDicom, dicom);
    const auto frame = open(dicom)->frame(1);
    QTEST(numbersOf(toEightBit(frame.values, frame.greyScale)), "expected");
  }

  void losslessSyntaxesKeepEveryValue_data() {
    QTest::addColumn<QByteArray>("syntax");
    for (const QByteArray ending : {"", ".1.99", ".2", ".5", ".4.70", ".4.80"}) {
      QTest::newRow(implicitVr + ending) << implicitVr + ending;
    }
  }

  void losslessSyntaxesKeepEveryValue() {
    QFETCH(QByteArray, syntax);
    const Attributes twoFrames{
        {"PixelRepresentation", "1"}, {"Rows", "16"}, {"Columns", "16"}, {"NumberOfFrames", "2"}};
    std::vector<int> ramp(512);
    std::iota(ramp.begin(), ramp.end(), -400);
    QCOMPARE(numbersOf(open({twoFrames, ramp, syntax})->frame(2).values),
             Numbers(ramp.begin() + 256, ramp.end()));

    std::vector<int> rgb(3UL * 15 * 15);
    for (std::size_t i = 0; i < rgb.size(); ++i) rgb[i] = static_cast<int>(80 * (i % 3) + i / 45);
    QCOMPARE(
        numbersOf(open({color("RGB", {{"Rows", "15"}, {"Columns", "15"}}), rgb, syntax})->frame(1).values),
        Numbers(rgb.begin(), rgb.end()));
  }

  void jpeg2000TakesItsSignFromTheHeader() {
    // The unsigned 13-bit samples 8190, 5, 4095 and 4096, from opj_compress.
    const auto boxed = QByteArray::fromHex(
        "0000000C6A5020200D0A870A00000014667479706A703220000000006A7032200000002D6A7032680000001669686472"
        "000000010000000400010C0700000000000F636F6C7201000000000011000000686A703263FF4FFF5100290000000000"
        "040000000100000000000000000000000400000001000000000000000000010C0101FF52000C00000001000004040001"
        "FF5C00044068FF640005000178FF90000A0000000000160001FF93CFF00A001D3A3DDFFFD9");
    const auto bare = boxed.mid(boxed.indexOf("\xFF\x4F\xFF\x51"));
    SyntheticDicom dicom{{{"BitsStored", "13"}, {"PixelRepresentation", "1"}}};
    dicom.syntax = jpeg2000;
    for (const auto& stream : {boxed, bare}) {
      dicom.fragments = {{}, stream};
      QCOMPARE(numbersOf(open(dicom)->frame(1).values), (Numbers{-2, 5, 4095, -4096}));
    }
    dicom.fragments = {{}, bare.chopped(6)};
    VERIFY_REFUSED(open(dicom)->frame(1), "JPEG 2000");
    dicom.fragments = {{}, bare};
    dicom.attributes["Rows"] = "32";
    VERIFY_REFUSED(open(dicom)->frame(1), "disagree on the size");
  }

  void findsFramesThatAreSplitOverFragments() {
    SyntheticDicom dicom{color("YBR_FULL_422", {{"Rows", "16"}, {"Columns", "16"}, {"NumberOfFrames", "2"}})};
    dicom.syntax = jpegBaseline;
    dicom.fragments = {{}};
    for (const auto& bgr : {cv::Scalar(0, 0, 0), cv::Scalar(30, 100, 200)}) {
      const auto stream = jpegOf(cv::Mat(16, 16, CV_8UC3, bgr));
      dicom.fragments << stream.left(100) << stream.mid(100);
    }
    const auto pixel = open(dicom)->frame(2).values.at<cv::Vec3b>(8, 8);
    QCOMPARE_LE(cv::norm(cv::Vec3i(pixel) - cv::Vec3i(200, 100, 30), cv::NORM_INF), 2);

    dicom.fragments.last().chop(10);
    VERIFY_REFUSED(open(dicom)->frame(2), "damaged");
  }

  void expandsIndirectSegments() {
    using Units = std::vector<std::uint16_t>;
    QCOMPARE(dicom::expandSegments(Units{0, 1, 0, 1, 2, 10, 0, 1, 20, 2, 1, 6, 0}, 16),
             (Units{0, 5, 10, 20, 15, 10}));
    VERIFY_REFUSED(dicom::expandSegments(Units{2, 1, 0, 0}, 16), "malformed");  // it points at itself
  }

  void decodesNames_data() {
    QTest::addColumn<QByteArray>("characterSet");
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("name");
    const auto add = [](const char* set, const QByteArray& bytes, const QString& name) {
      QTest::newRow(*set == 0 ? "undeclared" : set) << QByteArray(set) << bytes << name;
    };
    add("", "J\xF6rg", "Jörg");
    add("ISO_IR 192", "王^小東=", "王^小東");
    add("ISO_IR 144", "\xBB\xEE\xDA", "Люк");
    add("ISO 2022 IR 126", "\xC4\xE9", "Δι");
    add("|ISO 2022 IR 87", "Yamada=\x1B$B;3ED\x1B(B", "Yamada=山田");
    add("ISO 2022 IR 149", "Hong=\x1B$)C\xC8\xAB", "Hong=홍");
  }

  void decodesNames() {
    QFETCH(QByteArray, characterSet);
    QFETCH(QByteArray, bytes);
    QTEST(open({{{"SpecificCharacterSet", characterSet}, {"PatientName", bytes}}})->info().patientName,
          "name");
  }

  void readsSpacingAndUnit() {
    const auto frame =
        open(ctSlice(
                 0, {{"PixelSpacing", "0|1"}, {"ImagerPixelSpacing", "0.5|0.25"}, {"RescaleIntercept", "0"}}))
            ->frame(1);
    QVERIFY(frame.spacing == PixelSpacing(0.5, 0.25));
    QCOMPARE(frame.unit, "HU");
    QVERIFY(!open({})->frame(1).spacing);
  }

  void listsNestedTags() {
    const auto tags =
        open({{{"PatientName", "Doe^Jane"}, {"ProcedureCodeSequence[0].CodeMeaning", "Chest"}}})->tags();
    const auto named = [&tags](const char* name) {
      return tags.at(std::ranges::find(tags, name, &Tag::name) - tags.begin());
    };
    QCOMPARE(named("PatientName").number, "(0010,0010)");
    QVERIFY(named("PatientName").identifying);
    QCOMPARE(named("CodeMeaning").value, "Chest");
    QCOMPARE(named("CodeMeaning").depth, 2);
  }

  void refusesWithTheCause_data() {
    QTest::addColumn<SyntheticDicom>("dicom");
    QTest::addColumn<QString>("words");
    const auto add = [](const char* words, const SyntheticDicom& dicom) {
      QTest::newRow(words) << dicom << words;
    };
    add("without a picture", {{{"Modality", "SR"}}, {}});
    add("no pixel data", {{{"Rows", "2"}}, {}});
    add("pixel data is cut short", {{{"Rows", "2"}}});
    add("size is missing or zero", {{{"Rows", "0"}}});
    add("65535 x 65535 is over the limit", {{{"Rows", "65535"}, {"Columns", "65535"}}});
    add("frames are over the limit", {{{"NumberOfFrames", "2000000000"}}});
    add("\"HSV\"", {color("HSV"), {1, 2, 3}});
    add("MPEG2", {.syntax = "1.2.840.10008.1.2.4.100", .fragments = {{}, "film"}});
    add("1 of its 3 frames",
        {.attributes = {{"NumberOfFrames", "3"}}, .syntax = jpeg2000, .fragments = {{}, "once"}});
  }

  void refusesWithTheCause() {
    QFETCH(SyntheticDicom, dicom);
    QFETCH(QString, words);
    const auto path = write(dicom);
    VERIFY_REFUSED(ImageFile::open(path), words);
    VERIFY_REFUSED(ImageFile::readHeader(path), words);
    VERIFY_REFUSED(ImageFile::open(path), path);
  }

  void refusesToInflateWithoutBound() {
    const auto sound = contentsOf(write({.syntax = "1.2.840.10008.1.2.1.99"}));
    const auto meta = sound.left(144 + qFromLittleEndian<quint32>(sound.sliced(140).toStdString().data()));
    const auto twoGibibytesOfPixels = QByteArray::fromHex("E07F10004F57000000000080") + QByteArray(1000, 0);
    const auto deflated =
        qCompress(twoGibibytesOfPixels).sliced(6).chopped(4);  // without Qt's and zlib's frames
    VERIFY_REFUSED(ImageFile::open(folder_.write("bomb", meta + deflated)), "expands beyond 1 GiB");
  }

  void refusesMissingFilesAndFrames() {
    VERIFY_REFUSED(ImageFile::open(folder_.path("absent")), "no such file");
    VERIFY_REFUSED(open({})->frame(2), "has no frame 2");
  }

  void aFileCutAnywhereIsRefused() {
    for (const QByteArray syntax : {implicitVr, "1.2.840.10008.1.2.1", "1.2.840.10008.1.2.5"}) {
      auto dicom = ctSlice(0, {{"ProcedureCodeSequence[0].CodeMeaning", "Chest"}});
      dicom.syntax = syntax;
      QFile whole(write(dicom));
      QVERIFY(whole.open(QFile::ReadOnly));
      const auto bytes = whole.readAll();
      const auto skimmed = dicom::skim(whole);
      const auto opened = ImageFile::open(whole.fileName());
      QVERIFY(skimmed && skimmed->info == opened->info() && skimmed->placement == opened->placement(1));
      // A compressed file that lacks only its 8-byte delimiter has lost nothing.
      for (qsizetype length = 0; length < bytes.size() - (syntax.endsWith('5') ? 8 : 0); ++length) {
        QVERIFY_THROWS_EXCEPTION(Error, ImageFile::readHeader(folder_.write("cut", bytes.left(length))));
      }
    }
  }

  void corruptBytesGiveAFrameOrAnError() {
    auto dicom = ctSlice(0, palette("4|0|16", "Segmented", "0|1|0|1|3|FFFF"));
    dicom.syntax = "1.2.840.10008.1.2.5";
    const auto sound = contentsOf(write(dicom));
    QVERIFY(rc::check([&] {
      auto bytes = sound;
      for (int i = 0; i < 3; ++i) {
        bytes[*rc::gen::resize(100, rc::gen::inRange<qsizetype>(132, bytes.size()))] =
            *rc::gen::arbitrary<char>();
      }
      const auto path = folder_.write("corrupt", bytes);
      try {
        const auto rows = ImageFile::readHeader(path).info.rows;
        RC_ASSERT(ImageFile::open(path)->frame(1).values.rows == rows);
      } catch (const Error& error) {
        RC_ASSERT(QString(error.what()).contains(path));
      }
    }));
  }
};

}  // namespace
}  // namespace radask::test

QTEST_GUILESS_MAIN(radask::test::DicomTest)
#include "dicom_test.moc"
