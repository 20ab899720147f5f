#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace radask {

/// A Python value as a pickle spells it. A call is kept as its name and arguments, and is never made.
struct PickleValue {
  enum class Kind { None, Number, Text, Collection, Name, Call, External };

  Kind kind = Kind::None;
  double number = 0;
  std::string text;                       // or "module.name", for a Name
  std::vector<const PickleValue*> items;  // a Call: its name, its arguments; an External: its id
  std::vector<std::pair<const PickleValue*, const PickleValue*>> entries;

  /// Null if there is no such entry.
  [[nodiscard]] const PickleValue* find(std::string_view key) const;
  // These throw if the value has another form.
  [[nodiscard]] const PickleValue& at(std::string_view key) const;
  [[nodiscard]] const PickleValue& at(std::size_t index) const;
  [[nodiscard]] std::int64_t count() const;
};

/// Reads pickle protocol 2, which torch.save writes.
class Pickle {
 public:
  explicit Pickle(std::string_view bytes);
  Pickle(const Pickle&) = delete;
  Pickle& operator=(const Pickle&) = delete;

  [[nodiscard]] const PickleValue& root() const { return *root_; }

 private:
  std::deque<PickleValue> values_;  // flat, so that neither cycles nor deep nesting trouble the destructor
  const PickleValue* root_;
};

}  // namespace radask
