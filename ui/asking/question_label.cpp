#include "ui/asking/question_label.h"

#include <QPainter>
#include <QTextLayout>

#include "ui/theme.h"

namespace radask::ui {

QuestionLabel::QuestionLabel(const QString& question, std::vector<WordWeight> words)
    : words_(std::move(words)) {
  setTextFormat(Qt::PlainText);
  setWordWrap(true);
  setText(question);
  setProperty("role", "muted");
  if (!words_.empty()) setToolTip(tr("The brighter a word, the more the answer would miss it."));
}

void QuestionLabel::paintEvent(QPaintEvent* /*event*/) {
  QList<QTextLayout::FormatRange> lights;
  qsizetype end = 0;
  for (const auto& [word, weight] : words_) {
    const auto spelling = QString::fromStdString(word);
    const auto start = text().indexOf(spelling, end);
    if (start < 0) continue;  // the model read an abbreviation or a slip as other words
    end = start + spelling.size();
    QColor light = theme::accent;
    light.setAlphaF(0.4F * static_cast<float>(weight));
    QTextCharFormat format;
    format.setBackground(light);
    if (weight > 0.5) format.setForeground(palette().brightText());
    lights.push_back({static_cast<int>(start), static_cast<int>(spelling.size()), format});
  }

  QTextLayout layout(text(), font());
  layout.beginLayout();
  double top = 0;
  for (auto line = layout.createLine(); line.isValid(); line = layout.createLine()) {
    line.setLineWidth(contentsRect().width());
    line.setPosition({0, std::exchange(top, top + line.height())});
  }
  layout.endLayout();
  QPainter painter(this);
  painter.setPen(palette().color(foregroundRole()));
  layout.draw(&painter, contentsRect().topLeft(), lights);
}

}  // namespace radask::ui
