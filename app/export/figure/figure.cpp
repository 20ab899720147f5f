#include "app/export/figure/figure.h"

#include <QFileInfo>
#include <QImageWriter>
#include <QPainter>
#include <QSaveFile>

#include "app/export/figure/figure_picture.h"
#include "app/worded.h"
#include "inference/error.h"

namespace radask {
namespace {

constexpr int dotsPerMetre = 11811;  // 300 dpi

/// Lays the caption out from the top down. Without a painter it only measures.
class Caption {
 public:
  Caption(QPainter* painter, int width, Medium medium)
      : painter_(painter),
        unit_(width / 56),
        line_(unit_, unit_ / 2, width - 2 * unit_, 0),
        ink_(medium == Medium::Print ? Qt::black : Qt::white) {}

  /// Returns its height.
  int write(const Figure& figure) {
    const Case& subject = figure.subject;
    if (figure.map) legend(figure);
    if (!subject.question.isEmpty()) paragraph(subject.question, figureFont(unit_ * 5 / 4));
    if (!subject.candidates.empty()) paragraph(figure.answerText(), figureFont(unit_ * 5 / 4, QFont::Bold));
    QStringList details{"Research use only. Not for diagnosis."};
    if (!subject.model.isEmpty())
      details << worded("Model {} {}", subject.model, subject.modelHash.left(12)).trimmed();
    if (const auto& window = subject.picture.window)
      details << worded("Window {:g}/{:g}", window->width, window->level);
    if (!figure.remark.isEmpty()) details << figure.remark;
    paragraph(details.join(" · "), figureFont(unit_ * 7 / 8));
    return line_.top() + unit_ / 3;
  }

 private:
  void paragraph(const QString& text, const QFont& font) {
    constexpr int longest = 600;
    const auto shown = text.size() > longest ? text.left(longest).simplified() + "…" : text.simplified();
    constexpr int flags = Qt::TextWordWrap | Qt::TextDontClip;
    line_.setHeight(QFontMetrics(font).boundingRect(line_, flags, shown).height());
    if (painter_ != nullptr) {
      painter_->setFont(font);
      painter_->setPen(ink_);
      painter_->drawText(line_, flags, shown);
    }
    line_.translate(0, line_.height() + unit_ / 3);
  }

  void legend(const Figure& figure) {
    const auto font = figureFont(unit_ * 7 / 8);
    const QFontMetrics metrics(font);
    const int barWidth = 9 * unit_;
    const int barLeft = line_.right() - metrics.horizontalAdvance(" Most") - barWidth;
    if (painter_ != nullptr) {
      painter_->setFont(font);
      painter_->setPen(ink_);
      painter_->drawText(barLeft - metrics.horizontalAdvance("Least "), line_.top() + metrics.ascent(),
                         "Least");
      painter_->drawText(barLeft + barWidth, line_.top() + metrics.ascent(), " Most");
      painter_->fillRect(barLeft, line_.top(), barWidth, metrics.height(), Qt::black);
      for (int x = 0; x < barWidth; ++x) {
        const auto rgba = mapColour((x + 0.5) / barWidth);
        painter_->fillRect(barLeft + x, line_.top(), 1, metrics.height(),
                           QColor(rgba[0], rgba[1], rgba[2], rgba[3]));
      }
    }
    paragraph(metrics.elidedText(figure.map->title, Qt::ElideRight, barLeft - 5 * unit_), font);
  }

  QPainter* painter_;
  int unit_;
  QRect line_;
  QColor ink_;
};

}  // namespace

QString Figure::answerText() const {
  if (!subject.withheld.isEmpty()) return "No answer. " + subject.withheld;
  const Candidate& given = subject.candidates.at(candidate);
  QStringList notes;
  if (given.confidence > 0) {
    notes << (subject.isCalibrated ? worded("{:.0f}%", std::clamp(100 * given.confidence, 1.0, 99.0))
                                   : worded("score {:.2f}", given.confidence));
  }
  if (candidate > 0) notes << "not the model's first choice, which is " + subject.answer();
  return notes.isEmpty() ? given.answer : given.answer + " (" + notes.join("; ") + ')';
}

QImage draw(const Figure& figure, Medium medium) {
  const int width = medium == Medium::Print ? 2100 : 1200;
  const QImage picture = drawPicture(figure, width);
  QImage image(width, picture.height() + Caption(nullptr, width, medium).write(figure), QImage::Format_RGB32);
  image.fill(medium == Medium::Print ? Qt::white : Qt::black);
  QPainter painter(&image);
  painter.drawImage(0, 0, picture);
  painter.translate(0, picture.height());
  Caption(&painter, width, medium).write(figure);
  painter.end();
  image.setDotsPerMeterX(dotsPerMetre);
  image.setDotsPerMeterY(dotsPerMetre);
  return image;
}

void saveFigure(const QImage& image, const QString& path) {
  const auto format = QFileInfo(path).suffix().toLower().toLatin1();
  if (!QByteArrayList{"png", "jpg", "jpeg", "tif", "tiff"}.contains(format))
    throw Error("Cannot tell the format of {}. End its name with .png, .tif or .jpg.", path);
  QSaveFile file(path);
  QImageWriter writer(&file, format);
  writer.setQuality(format.startsWith('j') ? 95 : 80);  // for PNG, light compression: full takes seconds
  if (format.startsWith('t')) writer.setCompression(1);
  if (!file.open(QFile::WriteOnly) || !writer.write(image) || !file.commit())
    throw Error("Cannot write {}: {}.", path, file.error() ? file.errorString() : writer.errorString());
}

QImage viewOf(const Picture& picture) {
  return {picture.pixels.data(), picture.width, picture.height, qsizetype{picture.width} * picture.channels,
          picture.channels == 1 ? QImage::Format_Grayscale8 : QImage::Format_RGB888};
}

}  // namespace radask
