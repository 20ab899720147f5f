#pragma once

#include <functional>

#include "app/review/analysis/filter.h"

class QWidget;

namespace radask::ui {

class ReviewContext;

// Verdicts into and out of the workspace. Each returns at once, and tells the user how it went.

void importTable(QWidget* parent, ReviewContext& context, const std::function<void()>& imported);
void exportTable(QWidget* parent, ReviewContext& context);
void freezeSet(QWidget* parent, ReviewContext& context, const Filter& filter);

}  // namespace radask::ui
