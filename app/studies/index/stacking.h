#pragma once

#include <optional>
#include <vector>

#include <QString>

#include "app/imaging/frame.h"

namespace radask::studies {

struct SliceGeometry {
  PatientVector positionMm;
  Orientation orientation;
};

/// What decides a file's place among the others of its series.
struct SliceRecord {
  qint64 id = 0;
  QString path;
  int frames = 1;
  std::optional<int> instance;
  std::optional<int> acquisition;
  std::optional<int> timePoint;
  QString kind;  // "localiser", "echo 2, phase" and so on
  cv::Size size;
  std::optional<SliceGeometry> geometry;
};

struct Stack {
  QString part;  // what tells it from the other stacks of its series
  std::vector<SliceRecord> slices;

  /// That of its oldest slice, so that it lasts while the stack grows.
  [[nodiscard]] qint64 id() const;
};

bool areParallel(const Orientation& a, const Orientation& b);

/// Splits one series into stacks of parallel slices that ascend along their normal, with no position twice.
/// What belongs to no such stack (radiographs, rotating views, a cine of one slice) is in instance order.
std::vector<Stack> arrangeStacks(std::vector<SliceRecord> slices);

}  // namespace radask::studies
