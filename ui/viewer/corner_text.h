#pragma once

#include <QStringList>

#include "ui/viewer/view_state.h"

namespace radask::ui {

struct CornerText {
  QStringList patient;  // top left
  QStringList study;    // top right
  QStringList view;     // bottom left
  QStringList series;   // bottom right
};

/// For a view that has a slice.
CornerText cornerText(const ViewState& view, bool namesHidden);

/// The orientation letters for an edge of the view, after rotations and flips. Empty if the file does not
/// say.
QString lettersAt(Qt::Edge viewEdge, const ViewState& view);

}  // namespace radask::ui
