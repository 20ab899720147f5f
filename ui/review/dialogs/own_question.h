#pragma once

#include <functional>

#include "app/review/case.h"

class QWidget;

namespace radask::ui {

class ReviewContext;

/// Takes a question and its answer from the user, and stores them. `picture` gives the case that they are
/// about, and runs on another thread.
void askOwnQuestion(QWidget* parent, ReviewContext& context, const std::function<Case(Workspace&)>& picture);

}  // namespace radask::ui
