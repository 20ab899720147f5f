#pragma once

#include <functional>

#include "ui/viewer/view_state.h"

namespace radask::ui {

/// What a drag does to a view when the pointer has reached a point in it.
using Drag = std::function<void(ViewState& view, QPointF point)>;

/// The drag that a button begins at `start`, in a view that has a slice. Empty if it begins none.
Drag beginDrag(const ViewState& view, Tool tool, Qt::MouseButton button, Qt::KeyboardModifiers modifiers,
               QPointF start);

}  // namespace radask::ui
