#include "ui/asking/candidate_button.h"

#include <QHBoxLayout>
#include <QPainter>

#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

constexpr int margin = 6;
constexpr int barHeight = 4;

}  // namespace

QString confidenceText(double confidence, bool isCalibrated) {
  return isCalibrated ? percent(confidence) : QObject::tr("score %1").arg(confidence, 0, 'f', 2);
}

CandidateButton::CandidateButton(const Candidate& candidate, bool isBest, bool isCalibrated)
    : confidence_(candidate.confidence) {
  setCheckable(true);
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);  // as tall as its text wraps
  setFocusPolicy(Qt::TabFocus);
  setAttribute(Qt::WA_Hover);
  setCursor(Qt::PointingHandCursor);
  setToolTip(tr("Show the heat map for this answer"));
  const QString figure = confidenceText(confidence_, isCalibrated);
  setAccessibleName(candidate.answer + ", " + figure);

  auto* confidence = plainLabel(figure, isBest ? "heading" : "muted");
  confidence->setWordWrap(false);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(margin, 3, margin, margin + barHeight + 1);
  layout->addWidget(plainLabel(candidate.answer, isBest ? "answer" : ""), 1);
  layout->addWidget(confidence, 0, Qt::AlignBottom);
}

void CandidateButton::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  const auto fill = [&](const QRectF& area, QPalette::ColorRole role, double radius) {
    painter.setBrush(palette().brush(role));
    painter.drawRoundedRect(area, radius, radius);
  };
  if (isChecked() || underMouse() || hasFocus())
    fill(rect(), isChecked() ? QPalette::Highlight : QPalette::Button, 5);

  QRectF bar(margin, height() - margin - barHeight + 1, width() - 2 * margin, barHeight);
  fill(bar, isChecked() ? QPalette::Base : QPalette::Mid, 2);
  bar.setWidth(bar.width() * confidence_);
  fill(bar, QPalette::Accent, 2);
}

}  // namespace radask::ui
