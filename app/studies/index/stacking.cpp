#include "app/studies/index/stacking.h"

#include <algorithm>
#include <map>
#include <set>

#include <QStringList>

namespace radask::studies {
namespace {

using Slices = std::vector<SliceRecord>;

constexpr double samePositionMm = 0.005;

/// Shorter paths first, so that IM2 comes before IM10.
bool takenEarlier(const SliceRecord& a, const SliceRecord& b) {
  return std::forward_as_tuple(a.instance, a.path.size(), a.path) <
         std::forward_as_tuple(b.instance, b.path.size(), b.path);
}

bool belongTogether(const SliceRecord& a, const SliceRecord& b) {
  return a.timePoint == b.timePoint && a.size == b.size &&
         areParallel(a.geometry->orientation, b.geometry->orientation);
}

/// The slices at each position in turn, those at one position in the order they were taken.
std::vector<Slices> byPosition(Slices slices) {
  const auto depthMm = [normal = slices.front().geometry->orientation.normal()](const SliceRecord& slice) {
    return slice.geometry.value().positionMm.dot(normal);
  };
  std::ranges::sort(slices, {}, depthMm);
  std::vector<Slices> positions;
  for (auto& slice : slices) {
    if (positions.empty() || depthMm(slice) - depthMm(positions.back().front()) > samePositionMm) {
      positions.emplace_back();
    }
    positions.back().push_back(std::move(slice));
  }
  for (auto& position : positions) std::ranges::sort(position, takenEarlier);
  return positions;
}

/// Where positions repeat, the table passed them several times. Acquisition numbers tell the passes apart
/// if there is one for each; a sequential CT has one for every few slices, and then order has to do.
std::vector<Slices> byPass(const std::vector<Slices>& positions) {
  std::size_t passCount = 0;
  std::set<std::optional<int>> acquisitions;
  bool numbered = true;
  for (const auto& position : positions) {
    std::set<std::optional<int>> here;
    for (const auto& slice : position) numbered &= here.insert(slice.acquisition).second;
    passCount = std::max(passCount, position.size());
    acquisitions.merge(here);
  }
  numbered &= acquisitions.size() == passCount;

  std::vector<Slices> passes(passCount);
  for (const auto& position : positions) {
    for (std::ptrdiff_t i = 0; i < std::ssize(position); ++i) {
      const auto pass =
          numbered ? std::distance(acquisitions.begin(), acquisitions.find(position[i].acquisition)) : i;
      passes[pass].push_back(position[i]);
    }
  }
  return passes;
}

QString joined(QStringList parts) {
  parts.removeAll(QString());
  return parts.join(", ");
}

/// Stacks slices of one kind.
void stackUp(const QString& kind, Slices slices, std::vector<Stack>& stacks) {
  std::vector<Slices> groups;
  Slices loose;
  std::set<std::optional<int>> timePoints;
  for (auto& slice : slices) {
    if (slice.frames > 1) {
      stacks.push_back({kind, {std::move(slice)}});
    } else if (!slice.geometry) {
      loose.push_back(std::move(slice));
    } else {
      timePoints.insert(slice.timePoint);
      const auto group =
          std::ranges::find_if(groups, [&](const Slices& g) { return belongTogether(g.front(), slice); });
      (group == groups.end() ? groups.emplace_back() : *group).push_back(std::move(slice));
    }
  }

  for (auto& group : groups) {
    const auto timePoint = group.front().timePoint;
    const auto time =
        timePoint && timePoints.size() > 1 ? QString("time point %1").arg(*timePoint) : QString();
    const auto positions = byPosition(std::move(group));
    if (positions.size() == 1) {
      loose.append_range(positions.front());
      continue;
    }
    auto passes = byPass(positions);
    for (std::size_t i = 0; i < passes.size(); ++i) {
      const auto pass = passes.size() > 1 ? QString("pass %1").arg(i + 1) : QString();
      stacks.push_back({joined({kind, time, pass}), std::move(passes[i])});
    }
  }
  std::ranges::sort(loose, takenEarlier);
  if (!loose.empty()) stacks.push_back({kind, std::move(loose)});
}

/// Numbers the stacks that nothing else tells apart.
void numberNamesakes(std::vector<Stack>& stacks) {
  std::map<QString, std::vector<Stack*>> byPart;
  for (auto& stack : stacks) byPart[stack.part].push_back(&stack);
  for (const auto& [part, namesakes] : byPart) {
    if (namesakes.size() == 1) continue;
    for (int number = 0; auto* stack : namesakes)
      stack->part = joined({part, QString("part %1").arg(++number)});
  }
}

}  // namespace

qint64 Stack::id() const { return std::ranges::min_element(slices, {}, &SliceRecord::id)->id; }

bool areParallel(const Orientation& a, const Orientation& b) {
  constexpr double cosineOfHalfADegree = 0.99996;
  return a.rightward.dot(b.rightward) > cosineOfHalfADegree &&
         a.downward.dot(b.downward) > cosineOfHalfADegree;
}

std::vector<Stack> arrangeStacks(std::vector<SliceRecord> slices) {
  std::ranges::sort(slices, takenEarlier);
  std::map<QString, Slices> kinds;
  for (auto& slice : slices) kinds[slice.kind].push_back(std::move(slice));

  std::vector<Stack> stacks;
  for (auto& [kind, ofKind] : kinds) {
    // Nearly every MR image says "echo 1", which is worth saying only beside another kind.
    const bool worthSaying = kinds.size() > 1 || !kind.startsWith("echo");
    stackUp(worthSaying ? kind : QString(), std::move(ofKind), stacks);
  }
  numberNamesakes(stacks);
  return stacks;
}

}  // namespace radask::studies
