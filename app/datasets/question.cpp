#include "app/datasets/question.h"

#include <map>

#include "app/format.h"
#include "app/imaging/image_file.h"
#include "inference/error.h"

namespace radask {

int PictureRequest::frameNumber() const {
  bool isNumber = true;
  const double number = frame.isEmpty() ? 1 : frame.toDouble(&isNumber);  // spreadsheets write 2 as 2.0
  if (!isNumber || number != std::trunc(number) || std::abs(number) > std::numeric_limits<int>::max()) {
    throw Error("{}: \"{}\" is not a frame number.", path, frame);
  }
  return static_cast<int>(number);
}

std::optional<Window> PictureRequest::chosenWindow() const {
  return window.isEmpty() ? std::nullopt : std::optional(parseWindow(window));
}

Rendering PictureRequest::render() const {
  if (path.isEmpty()) throw Error("No image is named.");
  auto rendering = radask::render(*ImageFile::open(path), frameNumber(), chosenWindow());
  rendering.sides = layout.value_or(rendering.sides);
  return rendering;
}

bool PictureRequest::operator<(const PictureRequest& other) const {
  return std::tie(path, frame, window, layout) <
         std::tie(other.path, other.frame, other.window, other.layout);
}

std::vector<std::vector<std::size_t>> groupByPicture(std::span<const Question> questions) {
  std::map<PictureRequest, std::size_t> groupOf;
  std::vector<std::vector<std::size_t>> groups;
  for (std::size_t index = 0; index < questions.size(); ++index) {
    const auto [entry, isNew] = groupOf.try_emplace(questions[index].picture, groups.size());
    if (isNew) groups.emplace_back();
    groups[entry->second].push_back(index);
  }
  return groups;
}

}  // namespace radask
