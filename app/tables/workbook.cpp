#include "app/tables/workbook.h"

#include <QDir>
#include <QHash>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include "app/archives/zip_reader.h"
#include "app/format.h"
#include "inference/error.h"

namespace radask::tables {
namespace {

/// One XML file of the workbook.
class Part : public QXmlStreamReader {
 public:
  Part(QString path, const QByteArray& xml) : QXmlStreamReader(xml), path_(std::move(path)) {}

  /// Moves to the next element called `wanted`, at any depth.
  bool find(QStringView wanted) {
    while (!atEnd()) {
      if (readNext() == StartElement && name() == wanted) return true;
    }
    if (hasError()) refuse();
    return false;
  }

  /// By its name without a prefix, since those differ between writers.
  [[nodiscard]] QString attribute(QStringView wanted) const {
    for (const auto& candidate : attributes()) {
      if (candidate.name() == wanted) return candidate.value().toString();
    }
    return {};
  }

  /// The current element's text, joined from its formatted runs, without phonetic guides.
  QString richText() {
    QString text;
    while (readNextStartElement()) {
      if (name() == u"t") {
        text += unescaped(readElementText());
      } else if (name() == u"r") {
        text += richText();
      } else {
        skipCurrentElement();
      }
    }
    return text.replace("\r\n", "\n");
  }

  [[noreturn]] void refuse() const {
    throw radask::Error("{} is not a sound xlsx workbook. Save it again as xlsx or CSV.", path_);
  }

 private:
  /// Excel writes a control character as _x000D_.
  static QString unescaped(QString text) {
    static const QRegularExpression escape("_x([0-9A-Fa-f]{4})_");
    for (auto match = escape.match(text); match.hasMatch();
         match = escape.match(text, match.capturedStart() + 1)) {
      text.replace(match.capturedStart(), match.capturedLength(),
                   QChar(match.captured(1).toUShort(nullptr, 16)));
    }
    return text;
  }

  QString path_;
};

/// "AB12" is in column 28.
int columnOf(const QString& reference) {
  int column = 0;
  for (const QChar letter : reference.left(3)) {
    if (letter >= 'A' && letter <= 'Z') column = 26 * column + letter.unicode() - 'A' + 1;
  }
  return column;
}

class Sheet final : public Grid {
 public:
  Sheet(const QString& path, const QByteArray& xml, QStringList sharedStrings)
      : part_(path, xml), sharedStrings_(std::move(sharedStrings)) {}

  std::optional<GridRow> nextRow() override {
    if (!part_.find(u"row")) return {};
    const int stated = part_.attribute(u"r").toInt();
    GridRow row{.line = line_ = stated > 0 ? stated : line_ + 1};
    while (part_.readNextStartElement()) {
      row.cells.resize(std::max<qsizetype>(columnOf(part_.attribute(u"r")), row.cells.size() + 1));
      row.cells.last() = readCell();
    }
    return row;
  }

 private:
  QString readCell() {
    const auto type = part_.attribute(u"t");
    QString text;
    while (part_.readNextStartElement()) {
      if (part_.name() == u"is") {
        text = part_.richText();
      } else if (part_.name() == u"v") {
        text = shown(part_.readElementText(), type);
      } else {
        part_.skipCurrentElement();
      }
    }
    return text;
  }

  [[nodiscard]] QString shown(const QString& value, const QString& type) const {
    if (value.isEmpty()) return {};
    if (type == "s") {
      if (value.toUInt() >= sharedStrings_.size()) part_.refuse();
      return sharedStrings_[value.toUInt()];
    }
    if (type == "b") return value == "1" ? "true" : "false";
    // Excel stores 17 digits and shows 15.
    return type.isEmpty() || type == "n" ? QString::number(value.toDouble(), 'g', 15) : value;
  }

  Part part_;
  QStringList sharedStrings_;
  int line_ = 0;
};

QHash<QString, QByteArray> readXmlFiles(const QString& path, std::int64_t maxExpandedBytes) {
  QHash<QString, QByteArray> files;
  for (ZipReader zip(path, maxExpandedBytes); zip.next();) {
    if (!zip.name().endsWith(".xml") && !zip.name().endsWith(".rels")) continue;
    auto& file = files['/' + zip.name()];
    for (auto block = zip.read(); !block.isEmpty(); block = zip.read()) file += block;
  }
  return files;
}

}  // namespace

std::vector<std::unique_ptr<Grid>> readSheets(const QString& path, std::int64_t maxExpandedBytes) {
  const auto files = readXmlFiles(path, maxExpandedBytes);
  QHash<QString, QByteArray> filesById;
  QStringList sharedStrings;
  for (Part links(path, files["/xl/_rels/workbook.xml.rels"]); links.find(u"Relationship");) {
    const auto xml = files[QDir::cleanPath(QDir("/xl").filePath(links.attribute(u"Target")))];
    filesById[links.attribute(u"Id")] = xml;
    if (!links.attribute(u"Type").endsWith("/sharedStrings") || xml.isEmpty()) continue;
    for (Part strings(path, xml); strings.find(u"si");) sharedStrings << strings.richText();
  }

  std::vector<std::unique_ptr<Grid>> sheets;
  for (Part book(path, files["/xl/workbook.xml"]); book.find(u"sheet");) {
    if (book.attribute(u"state").endsWith("hidden", Qt::CaseInsensitive)) continue;
    sheets.push_back(std::make_unique<Sheet>(path, filesById[book.attribute(u"id")], sharedStrings));
  }
  return sheets;
}

}  // namespace radask::tables
