#pragma once

#include "app/review/known_answers.h"
#include "app/search/search_item.h"

namespace radask {

/// Questions with their right answers: those that reviewers agree on, then those of the item's data set that
/// they have not replaced.
std::vector<ConfirmedAnswer> knownAnswers(Workspace& workspace, const SearchItem& item);

}  // namespace radask
