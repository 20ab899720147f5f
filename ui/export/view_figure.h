#pragma once

#include <functional>

#include "app/export/figure/figure.h"

namespace radask::ui {

class Conversation;

/// Notes how a conversation's viewport looks now; it must show a slice. What this returns makes a figure of
/// that. It decodes, so call it off the GUI thread.
std::function<Figure()> figureOfView(const Conversation& conversation);

}  // namespace radask::ui
