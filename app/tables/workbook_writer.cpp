#include "app/tables/workbook_writer.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <QBuffer>
#include <QMap>
#include <QRegularExpression>

#include "app/archives/zip_writer.h"

namespace radask::tables {
namespace {

/// XML has no way to hold a control character; Excel spells one as _x000B_.
std::string escaped(const std::string& value) {
  static const QRegularExpression awkward(
      R"([\x{0}-\x{8}\x{B}-\x{1F}\x{FFFE}\x{FFFF}]|_(?=x[0-9A-Fa-f]{4}))");
  auto text = QString::fromStdString(value).toHtmlEscaped();
  for (qsizetype at = 0; (at = text.indexOf(awkward, at)) >= 0;) {
    const auto spelled = QString::asprintf("_x%04X_", text[at].unicode());
    text.replace(at, 1, spelled);
    at += spelled.size();
  }
  return text.toStdString();
}

QByteArray link(const QByteArray& type, const QByteArray& target) {
  return R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)"
         R"(<Relationship Id="rId1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/)" +
         type + R"(" Target=")" + target + R"("/></Relationships>)";
}

}  // namespace

std::string sheetRow(const nlohmann::ordered_json& values) {
  std::string row = "<row>";
  for (const auto& value : values) {
    if (value.empty()) {
      row += "<c/>";
    } else if (value.is_number()) {
      row += fmt::format("<c><v>{}</v></c>", value.dump());
    } else if (value.is_boolean()) {
      row += fmt::format(R"(<c t="b"><v>{:d}</v></c>)", value.get<bool>());
    } else {
      row += fmt::format(R"(<c t="inlineStr"><is><t>{}</t></is></c>)",
                         escaped(value.is_string() ? value.get<std::string>() : value.dump()));
    }
  }
  return row + "</row>";
}

void writeWorkbook(const QString& path, const QByteArray& sheetRows) {
  const QByteArray space = R"( xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main")";
  const QByteArray type = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
  QMap<QString, QByteArray> parts{
      {"[Content_Types].xml",
       R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
       R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
       R"(<Override PartName="/xl/workbook.xml" ContentType=")" +
           type +
           R"(sheet.main+xml"/>)"
           R"(<Override PartName="/xl/worksheets/sheet1.xml" ContentType=")" +
           type + R"(worksheet+xml"/></Types>)"},
      {"_rels/.rels", link("officeDocument", "xl/workbook.xml")},
      {"xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml")},
      {"xl/workbook.xml",
       "<workbook" + space +
           R"( xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">)"
           R"(<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>)"},
      {"xl/worksheets/sheet1.xml",
       "<worksheet" + space +
           R"(><sheetViews><sheetView workbookViewId="0">)"
           R"(<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><sheetData>)" +
           sheetRows + "</sheetData></worksheet>"}};
  ZipWriter zip(path);
  for (auto&& [name, xml] : parts.asKeyValueRange()) {
    QBuffer content(&xml);
    content.open(QBuffer::ReadOnly);
    zip.add(name, content);
  }
  zip.commit();
}

}  // namespace radask::tables
