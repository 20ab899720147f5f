#include "ui/viewer/corner_text.h"

#include <QFileInfo>
#include <QtMath>

#include "app/studies/slices/reformat_stack.h"
#include "ui/viewer/measuring.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

QStringList patientLines(const ImageFile& file, bool namesHidden) {
  if (namesHidden) return {QObject::tr("Name hidden")};
  const ImageInfo& info = file.info();
  if (info.patientName.isEmpty() && info.patientId.isEmpty()) return {QFileInfo(file.path()).fileName()};
  return {readableName(info.patientName), info.patientId,
          joined({info.birthDate.toString(Qt::ISODate), info.patientSex})};
}

QString probe(const ViewState& view) {
  if (!view.pointer) return {};
  const QPointF point = view.transform.toImage(*view.pointer);
  const QPoint pixel(qFloor(point.x()), qFloor(point.y()));
  if (!view.transform.imageRect().contains(pixel)) return {};
  return QString("%1  (%2, %3)").arg(describePixel(view.slice->frame, pixel)).arg(pixel.x()).arg(pixel.y());
}

QStringList viewLines(const ViewState& view) {
  const Slice& slice = *view.slice;
  return {probe(view),
          view.sliceCount > 1 ? QObject::tr("Slice %1 / %2").arg(slice.index + 1).arg(view.sliceCount)
                              : QString(),
          slice.frame.isColor() ? QString() : describeWindow(view.shownWindow()),
          joined({QObject::tr("Zoom %1%").arg(qRound(100 * view.transform.pixelSize().width())),
                  view.transform.isMirrored() ? QObject::tr("Mirrored") : QString(),
                  view.inverted ? QObject::tr("Inverted") : QString()})};
}

QStringList seriesLines(const ViewState& view) {
  const Slice& slice = *view.slice;
  const ImageInfo& info = slice.file->info();
  return {view.reformat ? QObject::tr("Reformat, %1").arg(planeName(*view.reformat)) : QString(),
          info.seriesDescription,
          joined({info.modality,
                  info.seriesNumber ? QObject::tr("Series %1").arg(*info.seriesNumber) : QString()}),
          QString("%1 × %2").arg(slice.frame.values.cols).arg(slice.frame.values.rows)};
}

}  // namespace

CornerText cornerText(const ViewState& view, bool namesHidden) {
  const ImageFile& file = *view.slice->file;
  const ImageInfo& info = file.info();
  return {.patient = patientLines(file, namesHidden),
          .study = {info.institution, info.studyDescription, info.studyDate.toString(Qt::ISODate)},
          .view = viewLines(view),
          .series = seriesLines(view)};
}

QString lettersAt(Qt::Edge viewEdge, const ViewState& view) {
  const auto letters = edgeLetters(view.slice->frame).value_or(EdgeLetters());
  switch (view.transform.imageEdgeAt(viewEdge)) {
    case Qt::LeftEdge:
      return letters.left;
    case Qt::RightEdge:
      return letters.right;
    case Qt::TopEdge:
      return letters.top;
    case Qt::BottomEdge:
      break;
  }
  return letters.bottom;
}

}  // namespace radask::ui
