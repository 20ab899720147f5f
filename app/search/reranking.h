#pragma once

#include "app/search/searcher.h"

namespace radask {

/// Orders the first `depth` hits again, by their score and the matching head's together. `picture` is the
/// request's, cut to its region. With `headAlone`, scores become the head's own; otherwise they keep their
/// range, and so stay above those of the hits that follow.
void rerank(SearchResults& results, std::size_t depth, bool headAlone, const SearchRequest& request,
            const Picture& picture, const ModelAccess& model, const SearchWatcher& watcher);

}  // namespace radask
