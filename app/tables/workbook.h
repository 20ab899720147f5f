#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "app/tables/grid.h"

namespace radask::tables {

/// The visible sheets of an xlsx file, in order. Formulas give their last saved result.
std::vector<std::unique_ptr<Grid>> readSheets(const QString& path, std::int64_t maxExpandedBytes);

}  // namespace radask::tables
