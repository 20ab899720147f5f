#include "app/datasets/slake_boxes.h"

#include <QDir>

#include "app/paths.h"
#include "inference/checks/words.h"
#include "inference/json_file.h"

namespace radask {
namespace {

bool mentions(const std::string& text, const std::string& phrase) {
  return (' ' + keyOf(text) + ' ').contains(' ' + keyOf(phrase) + ' ');
}

std::string lastWord(const std::string& name) { return name.substr(name.rfind(' ') + 1); }

bool isLesion(const NamedBox& box) {
  return mentions(
      "atelectasis cancer cardiomegaly edema effusion infiltrate mass nodule pneumonia pneumothorax tumor",
      lastWord(box.name));
}

/// "Left kidney" names one box and "kidney" both. "Liver cancer" does not name the liver's.
std::vector<NamedBox> namedIn(const std::string& text, const std::vector<NamedBox>& boxes) {
  std::vector<NamedBox> found;
  for (const auto& box : boxes) {
    const auto isNamedInstead = [&](const NamedBox& other) {
      if (other.name == box.name || !mentions(text, other.name)) return false;
      return mentions(other.name, box.name) ||
             (lastWord(other.name) == lastWord(box.name) && !mentions(text, box.name));
    };
    const bool isNamed =
        mentions(text, box.name) || (lastWord(box.name) != "Head" && mentions(text, lastWord(box.name)));
    if (isNamed && std::ranges::none_of(boxes, isNamedInstead)) found.push_back(box);
  }
  return found;
}

}  // namespace

std::vector<NamedBox> readSlakeBoxes(const QString& image) {
  const auto file = QFileInfo(image).dir().filePath("detection.json");
  std::vector<NamedBox> boxes;
  if (!QFile::exists(file)) return boxes;
  readJson(toPath(file), [&](const Json& entries) {
    for (const auto& entry : entries) {
      for (const auto& [name, box] : entry.items())
        boxes.push_back({name, {box.at(0), box.at(1), box.at(2), box.at(3)}});
    }
  });
  return boxes;
}

std::vector<Box> boxesAbout(const Question& question, const std::vector<NamedBox>& boxes) {
  const auto text = question.text.toStdString();
  const auto asksAbout = [&](const char* word) { return mentions(text, word); };
  auto found = namedIn(text, boxes);
  if (found.empty()) found = namedIn(question.answers.front().toStdString(), boxes);
  if (found.empty() && std::ranges::any_of(std::array{"abnormal", "abnormality", "disease"}, asksAbout))
    std::ranges::copy_if(boxes, std::back_inserter(found), isLesion);

  std::vector<Box> plain(found.size());
  std::ranges::transform(found, plain.begin(), &NamedBox::box);
  return plain;
}

}  // namespace radask
