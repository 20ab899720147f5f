#include "ui/widgets/plain_text.h"

#include <QTextDocument>

namespace radask::ui {

QLabel* plainLabel(const QString& text, const char* role) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setWordWrap(true);
  label->setMinimumWidth(1);  // or one long path would widen the whole panel
  label->setProperty("role", role);
  return label;
}

QString plainToolTip(const QString& text) { return Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal); }

QString joined(QStringList parts, const QString& separator) {
  parts.removeAll(QString());
  return parts.join(separator);
}

QString counted(qsizetype count, const QString& singular, const QString& plural) {
  return QString("%L1 %2").arg(count).arg(count == 1 ? singular : plural);
}

QString percent(double fraction) {
  const int rounded = qRound(100 * fraction);
  if (rounded < 1) return "<1%";
  if (rounded > 99) return ">99%";
  return QString::number(rounded) + '%';
}

}  // namespace radask::ui
