#pragma once

#include <functional>

#include "app/asking/assistant.h"
#include "ui/viewer/shown_stack.h"
#include "ui/when_done.h"

namespace radask::ui {

/// Makes the picture that the model will see, off the GUI thread, and hands it over as `whenDone` does.
void withRendering(SharedStack stack, int slice, std::optional<Window> window, QObject* owner,
                   std::function<void(SharedRendering)> use, FailureHandler fail);

}  // namespace radask::ui
