#include "ui/asking/with_rendering.h"

#include <QtConcurrentRun>

namespace radask::ui {

void withRendering(SharedStack stack, int slice, std::optional<Window> window, QObject* owner,
                   std::function<void(SharedRendering)> use, FailureHandler fail) {
  whenDone(QtConcurrent::run([stack = std::move(stack), slice, window] {
             return std::make_shared<const Rendering>(stack->render(slice, window));
           }),
           owner, std::move(use), std::move(fail));
}

}  // namespace radask::ui
