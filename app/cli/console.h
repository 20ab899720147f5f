#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "app/json.h"

namespace radask::cli {

using Record = nlohmann::ordered_json;

/// A command's output: text for people, or JSON Lines and nothing else.
class Console {
 public:
  bool json = false;

  /// One result: `record` as a JSON line, or else `text`.
  void result(const Record& record, std::string_view text) const;
  /// JSON lines, or else an aligned table of the named fields.
  void table(const std::vector<Record>& records, const std::vector<std::string>& fields) const;
  /// A remark for people, on standard error.
  void note(std::string_view text) const;
  /// A progress bar, where standard error is a terminal.
  void progress(std::string_view task, double fraction) const;
  /// Reports a failed item, described by `item`, and makes the exit status 1.
  void fail(Record item, std::string_view cause);
  /// Runs one item's work. Its failure is reported, so that the other items go on.
  void attempt(const Record& item, const std::function<void()>& work);

  [[nodiscard]] bool failed() const { return failed_; }

 private:
  void clearProgress() const;

  bool failed_ = false;
  mutable bool progressShown_ = false;
};

}  // namespace radask::cli
