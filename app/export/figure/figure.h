#pragma once

#include <QImage>
#include <QLineF>
#include <QTransform>

#include "app/asking/map_colours.h"
#include "app/review/case.h"

namespace radask {

struct NamedMap {
  HeatMap heat;
  QString title;  // such as "Grad-CAM"
};

/// A ruler, or the ellipse in the box of which `span` is a diagonal.
struct FigureMark {
  QLineF span;  // in fractions of the picture
  bool isEllipse = false;
  QString caption;
};

/// How the picture is looked at. By default it shows whole and upright.
struct FigureView {
  QTransform fromFractions;  // of the picture, to any plane with square pixels
  QRectF crop;               // in that plane; null for the whole picture
  bool inverted = false;
  MapStyle style = MapStyle::Filled;
  double opacity = 0.55;
  EdgeLetters letters;  // as the edges lie in this view
  std::vector<FigureMark> marks;
};

/// A picture with its map, legend, question and answer.
struct Figure {
  Case subject;  // names the picture; without a question there is no caption
  Picture picture;
  int candidate = 0;  // the one that is given as the answer, unless the model declined
  std::optional<NamedMap> map;
  FigureView view;
  QString remark;

  /// With its confidence, or why there is none.
  [[nodiscard]] QString answerText() const;
};

enum class Medium {
  Print,  // 7 inches at 300 dpi, on white
  Screen  // on black, for a PACS
};

/// Needs a QGuiApplication, for fonts. Any thread may call it.
QImage draw(const Figure& figure, Medium medium);

/// As PNG, JPEG or TIFF, by the extension. Replaces the file in one step.
void saveFigure(const QImage& image, const QString& path);

/// Shares the picture's pixels.
QImage viewOf(const Picture& picture);

}  // namespace radask
