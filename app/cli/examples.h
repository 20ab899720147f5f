#pragma once

namespace CLI {
class App;
}

namespace radask::cli {

/// Ends each command's help with examples. Call it once all commands have been added.
void addExamples(CLI::App& app);

}  // namespace radask::cli
