#pragma once

#include <string>

namespace radask {

/// The question as someone else might type it: in other words, or with fewer. A `variant` is always the same.
std::string reworded(std::string question, int variant);

/// All the words that rewording can bring into a question.
std::string rewordingWords();

}  // namespace radask
