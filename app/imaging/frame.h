#pragma once

#include <memory>
#include <optional>

#include <opencv2/core/mat.hpp>

#include <QString>

#include "app/imaging/lookup_table.h"

namespace radask {

/// A grey window, in the frame's real units.
struct Window {
  double width = 0;
  double level = 0;
  bool operator==(const Window&) const = default;
};

/// DICOM's VOI LUT Function: the curve from black to white across a window.
enum class WindowCurve { Linear, LinearExact, Sigmoid };

/// How a frame's values become shades of grey.
struct GreyScale {
  Window window{.width = 256, .level = 128};  // the frame's own; with a table, the span of the table
  WindowCurve curve = WindowCurve::Linear;
  std::shared_ptr<const LookupTable> table;  // stands in for the frame's own window
  bool inverted = false;                     // low values are white
};

struct PixelSpacing {
  double betweenRowsMm = 0;
  double betweenColumnsMm = 0;
  bool operator==(const PixelSpacing&) const = default;
};

/// In DICOM's patient space: x grows to the patient's left, y to the back, z to the head.
using PatientVector = cv::Vec3d;

/// Where in the patient a frame's rows and columns point.
struct Orientation {
  PatientVector rightward;
  PatientVector downward;
  [[nodiscard]] PatientVector normal() const { return rightward.cross(downward); }
  bool operator==(const Orientation&) const = default;
};

/// What a radiograph says of its view apart from its orientation.
enum class View { Unspecified, Lateral, Mammogram };

/// One decoded frame at full depth. ImageFile gives it in the file's own row and column order.
struct Frame {
  cv::Mat values;  // CV_32FC1 in real units, or CV_8UC3 as RGB
  std::optional<PixelSpacing> spacing;
  double pixelAspect = 1;  // a pixel's height over its width, known even where its size is not
  QString unit;            // such as "HU"; empty if the values have none
  GreyScale greyScale;
  std::optional<Orientation> orientation;
  View view = View::Unspecified;

  [[nodiscard]] bool isColor() const { return values.channels() == 3; }
};

}  // namespace radask
