#include "inference/text/vocabulary.h"

#include <algorithm>

#include "inference/error.h"
#include "inference/json_file.h"

namespace radask {

Vocabulary::Vocabulary(Path path, Ids ids, int size) : path_(std::move(path)), ids_(std::move(ids)) {
  for (const auto& [token, id] : ids_) {
    if (id < 0 || id >= size) {
      throw Error("{} belongs to another model: this one knows only {} tokens.", path_.string(), size);
    }
  }
}

Vocabulary Vocabulary::fromLines(const Path& path, int size) {
  Ids ids;
  std::int64_t next = 0;
  for (auto& token : readLines(path)) ids[std::move(token)] = next++;
  return {path, std::move(ids), size};
}

Vocabulary Vocabulary::fromJson(const Path& path, int size) {
  return {path, readJson(path, [](const Json& json) { return json.get<Ids>(); }), size};
}

std::optional<std::int64_t> Vocabulary::find(const std::string& token) const {
  const auto found = ids_.find(token);
  return found == ids_.end() ? std::nullopt : std::optional(found->second);
}

std::string Vocabulary::tokenOf(std::int64_t id) const {
  const auto found = std::ranges::find(ids_, id, &Ids::value_type::second);
  return found == ids_.end() ? std::string() : found->first;
}

std::int64_t Vocabulary::require(const std::string& token) const {
  if (const auto id = find(token)) return *id;
  throw Error("{} is damaged: it lacks the token {}.", path_.string(), token);
}

}  // namespace radask
