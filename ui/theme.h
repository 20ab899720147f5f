#pragma once

#include <QColor>
#include <QIcon>

class QWidget;

namespace radask::ui::theme {

inline constexpr QColor accent(0x5c, 0xb3, 0xff);
inline constexpr QColor warning(0xf0, 0xb8, 0x4f);
inline constexpr QColor error(0xff, 0x8a, 0x80);
inline constexpr QColor measurement(0x7e, 0xe7, 0xa8);

/// Gives the running application its dark look.
void apply();

/// Switches a widget to or from its `[selected="true"]` style.
void setSelected(QWidget& widget, bool selected);

/// One of resources/icons, by its name without the extension.
QIcon icon(const QString& name);

}  // namespace radask::ui::theme
