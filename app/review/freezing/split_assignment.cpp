#include "app/review/freezing/split_assignment.h"

#include <set>

#include "app/models/checksum.h"

namespace radask {
namespace {

class Assignment {
 public:
  Assignment(const std::vector<QStringList>& cases, FixedSplits& fixed)
      : cases_(cases), fixed_(fixed), splits_(cases.size()), isMet_(cases.size()) {
    for (std::size_t index = 0; index < cases.size(); ++index) {
      for (const auto& link : cases[index]) unfollowed_[link].push_back(index);
    }
  }

  std::vector<std::optional<Split>> run() {
    spreadFixedSplits();
    std::multimap<std::string, std::vector<std::size_t>> groups;
    for (std::size_t index = 0; index < cases_.size(); ++index) {
      if (!isMet_[index]) groups.emplace(sha256(cases_[index].join('\n').toUtf8()), groupOf(index));
    }
    for (const auto& [hash, group] : groups) {
      const Split split = neediest(group.size());
      for (const auto index : group) assign(index, split);
    }
    return splits_;
  }

 private:
  void meet(std::size_t index, std::vector<std::size_t>& met) {
    if (isMet_[index]) return;
    isMet_[index] = true;
    met.push_back(index);
  }

  void meetNeighbours(std::size_t index, std::vector<std::size_t>& met) {
    for (const auto& link : cases_[index]) {
      for (const auto neighbour : unfollowed_.take(link)) meet(neighbour, met);
    }
  }

  [[nodiscard]] std::set<Split> fixedFor(std::size_t index) const {
    std::set<Split> splits;
    for (const auto& link : cases_[index]) {
      if (const auto known = fixed_.constFind(link); known != fixed_.cend()) splits.insert(*known);
    }
    return splits;
  }

  void spreadFixedSplits() {
    std::vector<std::size_t> met;
    for (std::size_t index = 0; index < cases_.size(); ++index) {
      if (!fixedFor(index).empty()) meet(index, met);
    }
    for (std::size_t next = 0; next < met.size(); ++next) {
      const auto splits = fixedFor(met[next]);
      if (splits.size() > 1) continue;
      assign(met[next], *splits.begin());
      meetNeighbours(met[next], met);
    }
  }

  std::vector<std::size_t> groupOf(std::size_t index) {
    std::vector<std::size_t> group;
    meet(index, group);
    for (std::size_t next = 0; next < group.size(); ++next) meetNeighbours(group[next], group);
    return group;
  }

  Split neediest(std::size_t newcomers) {
    const auto total = static_cast<double>(newcomers + counts_[Split::Training] + counts_[Split::Validation] +
                                           counts_[Split::Test]);
    return std::ranges::max({Split::Training, Split::Test, Split::Validation}, {}, [&](Split split) {
      return (split == Split::Training ? 0.7 : 0.15) * total - static_cast<double>(counts_[split]);
    });
  }

  void assign(std::size_t index, Split split) {
    splits_[index] = split;
    ++counts_[split];
    for (const auto& link : cases_[index]) fixed_.insert(link, split);
  }

  const std::vector<QStringList>& cases_;
  FixedSplits& fixed_;
  std::vector<std::optional<Split>> splits_;
  std::vector<bool> isMet_;
  QHash<QString, std::vector<std::size_t>> unfollowed_;  // each link's cases
  std::map<Split, std::size_t> counts_;
};

}  // namespace

std::vector<std::optional<Split>> assignSplits(const std::vector<QStringList>& cases, FixedSplits& fixed) {
  return Assignment(cases, fixed).run();
}

}  // namespace radask
