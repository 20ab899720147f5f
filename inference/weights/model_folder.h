#pragma once

#include <optional>

#include "inference/files.h"
#include "inference/models/config.h"

namespace radask {

/// Whose left and right an answer means.
enum class Sides { Unstated, Patient, Image };

struct KnownAnswer {
  std::string label;
  Sides sides = Sides::Unstated;
  bool operator==(const KnownAnswer&) const = default;
};

/// A file on the Hugging Face hub.
struct HubFile {
  std::string repository;
  std::string revision;
  std::string name;
  std::string sha256;  // empty if not known yet
};

struct EncoderWeights {
  Path file;                   // empty until a hub file has been located
  bool published = false;      // has its publisher's tensor names rather than ours
  std::optional<HubFile> hub;  // an unchanged hub file is named in a model folder, not copied into it
};

/// What a model is and where its files are.
struct ModelFolder {
  Path path;
  ModelConfig config;
  std::vector<KnownAnswer> answers;
  Path tokenizerFolder;
  EncoderWeights imageEncoder;
  EncoderWeights textEncoder;
  Path fusionWeights;  // with the heads; empty for a model that has yet to be trained
  // A model may lack these, and the path is then empty.
  Path adapters;     // low-rank additions to the image encoder
  Path memory;       // see Memory
  Path searchHeads;  // see SearchHeads
  Path experience;   // see Experience

  static constexpr auto adaptersFile = "adapters.safetensors";
  static constexpr auto memoryFile = "memory.safetensors";
  static constexpr auto searchHeadsFile = "search.safetensors";
  static constexpr auto experienceFile = "experience.safetensors";
  static constexpr auto otherHeadsFile = "other_heads.safetensors";  // of an imported checkpoint
  static constexpr auto pretrainingHeadsFile = "pretraining_heads.safetensors";

  static ModelFolder read(const Path& path);
  /// Writes everything but the fusion weights to `target`, and returns where those belong.
  [[nodiscard]] Path writeTo(const Path& target) const;
};

}  // namespace radask
