#include "inference/weights/pickle.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <ranges>
#include <unordered_map>
#include <utility>

#include "inference/error.h"

namespace radask {
namespace {

using Kind = PickleValue::Kind;

constexpr std::size_t mostValues = 4'000'000;  // a base-size checkpoint with its optimiser has under 100,000

/// Named as in Python's pickletools.
enum class Opcode : unsigned char {
  Mark = '(',
  EmptyTuple = ')',
  Stop = '.',
  BinFloat = 'G',
  BinInt = 'J',
  BinInt1 = 'K',
  BinInt2 = 'M',
  None = 'N',
  BinPersId = 'Q',
  Reduce = 'R',
  BinUnicode = 'X',
  EmptyList = ']',
  Append = 'a',
  Build = 'b',
  Global = 'c',
  Appends = 'e',
  BinGet = 'h',
  LongBinGet = 'j',
  BinPut = 'q',
  LongBinPut = 'r',
  SetItem = 's',
  Tuple = 't',
  SetItems = 'u',
  EmptyDict = '}',
  Proto = 0x80,
  NewObj = 0x81,
  Tuple1 = 0x85,
  Tuple2 = 0x86,
  Tuple3 = 0x87,
  NewTrue = 0x88,
  NewFalse = 0x89,
  Long1 = 0x8A,
};

class Reader {
 public:
  Reader(std::string_view bytes, std::deque<PickleValue>& values) : bytes_(bytes), values_(values) {}

  const PickleValue* read() {
    for (auto code = next(); code != Opcode::Stop; code = next()) apply(code);
    return &top();
  }

 private:
  using Items = std::vector<const PickleValue*>;

  void apply(Opcode code) {
    using enum Opcode;
    switch (code) {
      case Proto:
        take(1);
        break;
      case Mark:
        marks_.push_back(stack_.size());
        break;
      case None:
        push({});
        break;
      case NewTrue:
        pushNumber(1);
        break;
      case NewFalse:
        pushNumber(0);
        break;
      case BinInt1:
        pushNumber(unsignedOf(1));
        break;
      case BinInt2:
        pushNumber(unsignedOf(2));
        break;
      case BinInt:
        pushNumber(signedOf(4));
        break;
      case Long1:
        pushNumber(signedOf(unsignedOf(1)));
        break;
      case BinFloat:
        pushNumber(bigEndianDouble());
        break;
      case BinUnicode:
        push({.kind = Kind::Text, .text = std::string(take(unsignedOf(4)))});
        break;
      case EmptyTuple:
      case EmptyList:
      case EmptyDict:
        pushCollection({});
        break;
      case Tuple1:
        pushCollection(pop(1));
        break;
      case Tuple2:
        pushCollection(pop(2));
        break;
      case Tuple3:
        pushCollection(pop(3));
        break;
      case Tuple:
        pushCollection(popToMark());
        break;
      case Append:
        append(pop(1));
        break;
      case Appends:
        append(popToMark());
        break;
      case SetItem:
        setEntries(pop(2));
        break;
      case SetItems:
        setEntries(popToMark());
        break;
      case BinPut:
        memo_[unsignedOf(1)] = &top();
        break;
      case LongBinPut:
        memo_[unsignedOf(4)] = &top();
        break;
      case BinGet:
        recall(unsignedOf(1));
        break;
      case LongBinGet:
        recall(unsignedOf(4));
        break;
      case Global:
        pushName();
        break;
      case Reduce:
      case NewObj:
        push({.kind = Kind::Call, .items = pop(2)});
        break;
      case BinPersId:
        push({.kind = Kind::External, .items = pop(1)});
        break;
      case Build:
        pop(1);
        break;  // an object's attributes hold no weights
      default:
        throw Error("its index has the unknown pickle code {:#x}", static_cast<int>(code));
    }
  }

  std::string_view take(std::size_t count) {
    if (count > bytes_.size()) throw Error("its index is cut short");
    return std::exchange(bytes_, bytes_.substr(count)).substr(0, count);
  }

  Opcode next() { return static_cast<Opcode>(take(1)[0]); }

  std::uint32_t unsignedOf(std::size_t count) {
    std::uint32_t value = 0;
    std::ranges::copy(take(count), reinterpret_cast<char*>(&value));
    return value;
  }

  double signedOf(std::size_t count) {
    const auto digits = take(count);
    double value = count > 0 && static_cast<signed char>(digits.back()) < 0 ? -1 : 0;
    for (const char digit : std::views::reverse(digits)) {
      value = 256 * value + static_cast<unsigned char>(digit);
    }
    return value;
  }

  double bigEndianDouble() {
    std::array<char, sizeof(double)> digits{};
    std::ranges::reverse_copy(take(digits.size()), digits.begin());
    return std::bit_cast<double>(digits);
  }

  std::string line() {
    std::string text(take(bytes_.find('\n')));
    take(1);
    return text;
  }

  void push(PickleValue value) {
    if (values_.size() == mostValues) throw Error("its index has more than {} values", mostValues);
    stack_.push_back(&values_.emplace_back(std::move(value)));
  }

  void pushNumber(double number) { push({.kind = Kind::Number, .number = number}); }
  void pushCollection(Items items) { push({.kind = Kind::Collection, .items = std::move(items)}); }

  void pushName() {
    const auto module = line();
    push({.kind = Kind::Name, .text = module + '.' + line()});
  }

  void recall(std::uint32_t slot) {
    const auto found = memo_.find(slot);
    if (found == memo_.end()) throw malformed();
    stack_.push_back(found->second);
  }

  PickleValue& top() {
    if (stack_.empty()) throw malformed();
    return *stack_.back();
  }

  Items pop(std::size_t count) {
    if (count > stack_.size()) throw malformed();
    Items items(stack_.end() - static_cast<std::ptrdiff_t>(count), stack_.end());
    stack_.resize(stack_.size() - count);
    return items;
  }

  Items popToMark() {
    if (marks_.empty()) throw malformed();
    const auto mark = marks_.back();
    marks_.pop_back();
    return pop(stack_.size() - mark);
  }

  void append(const Items& items) { std::ranges::copy(items, std::back_inserter(top().items)); }

  void setEntries(const Items& items) {
    for (std::size_t i = 0; i + 1 < items.size(); i += 2) top().entries.emplace_back(items[i], items[i + 1]);
  }

  static Error malformed() { return Error("its index is malformed"); }

  std::string_view bytes_;
  std::deque<PickleValue>& values_;
  std::vector<PickleValue*> stack_;
  std::vector<std::size_t> marks_;
  std::unordered_map<std::uint32_t, PickleValue*> memo_;
};

}  // namespace

Pickle::Pickle(std::string_view bytes) : root_(Reader(bytes, values_).read()) {}

const PickleValue* PickleValue::find(std::string_view key) const {
  const auto found = std::ranges::find(entries, key, [](const auto& entry) { return entry.first->text; });
  return found == entries.end() ? nullptr : found->second;
}

const PickleValue& PickleValue::at(std::string_view key) const {
  if (const auto* value = find(key)) return *value;
  throw Error("it has no entry \"{}\"", key);
}

const PickleValue& PickleValue::at(std::size_t index) const {
  if (index >= items.size()) throw Error("its index is malformed");
  return *items[index];
}

std::int64_t PickleValue::count() const {
  constexpr double largestExact = 0x1p53;
  if (kind != Kind::Number || number < 0 || number > largestExact || std::trunc(number) != number) {
    throw Error("its index has something else where a count belongs");
  }
  return static_cast<std::int64_t>(number);
}

}  // namespace radask
