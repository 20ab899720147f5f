#pragma once

#include "app/datasets/question.h"

namespace radask {

struct NamedBox {
  std::string name;
  Box box;
};

/// The organs and lesions that SLAKE outlines beside an image; none if its detection.json is missing.
std::vector<NamedBox> readSlakeBoxes(const QString& image);

/// Those that the question names, or else its answer, or else the lesions if it asks what is wrong.
std::vector<Box> boxesAbout(const Question& question, const std::vector<NamedBox>& boxes);

}  // namespace radask
