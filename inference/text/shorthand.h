#pragma once

#include <string>
#include <string_view>

namespace radask {

/// The text with radiology's abbreviations in full: "PTX on this CXR?" is "pneumothorax on this chest
/// x-ray?". Those with two common meanings stay, such as PE and Tx.
std::string spelledOut(std::string_view text);

}  // namespace radask
