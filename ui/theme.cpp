#include "ui/theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>
#include <QStyle>
#include <QWidget>

namespace radask::ui::theme {
namespace {

QPalette darkPalette() {
  QPalette palette(QColor(0x27, 0x2d, 0x36), QColor(0x17, 0x1b, 0x21));
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                          QPalette::HighlightedText}) {
    palette.setColor(role, QColor(0xe1, 0xe6, 0xec));
    palette.setColor(QPalette::Disabled, role, QColor(0x66, 0x6f, 0x7b));
  }
  palette.setColor(QPalette::PlaceholderText, QColor(0x94, 0x9e, 0xab));
  palette.setColor(QPalette::Base, QColor(0x10, 0x13, 0x18));
  palette.setColor(QPalette::AlternateBase, QColor(0x1f, 0x24, 0x2c));
  palette.setColor(QPalette::Mid, QColor(0x38, 0x40, 0x4b));
  palette.setColor(QPalette::Dark, QColor(0x0a, 0x0c, 0x0f));
  palette.setColor(QPalette::Highlight, QColor(0x22, 0x41, 0x5e));
  palette.setColor(QPalette::Accent, accent);
  palette.setColor(QPalette::Link, accent);
  return palette;
}

QString styleSheet() {
  QFile file(":/theme/dark.qss");
  std::ignore = file.open(QFile::ReadOnly);  // compiled in
  return QString::fromUtf8(file.readAll())
      .replace("@warning", warning.name())
      .replace("@error", error.name());
}

}  // namespace

void apply() {
  QApplication::setStyle("Fusion");
  QApplication::setPalette(darkPalette());
  QApplication::setWindowIcon(icon("radask"));
  qApp->setStyleSheet(styleSheet());
}

void setSelected(QWidget& widget, bool selected) {
  if (widget.property("selected").toBool() == selected) return;
  widget.setProperty("selected", selected);
  widget.style()->polish(&widget);
  widget.update();
}

QIcon icon(const QString& name) { return QIcon(":/icons/" + name + ".svg"); }

}  // namespace radask::ui::theme
