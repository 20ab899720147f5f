#include "inference/weights/model_folder.h"

#include "inference/json_file.h"
#include "inference/models/config_json.h"
#include "inference/text/tokenizer.h"

namespace radask {

NLOHMANN_JSON_SERIALIZE_ENUM(Sides, {{Sides::Unstated, "unstated"},
                                     {Sides::Patient, "patient"},
                                     {Sides::Image, "image"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HubFile, repository, revision, name, sha256)

namespace {

namespace fs = std::filesystem;

constexpr int formatVersion = 3;
constexpr auto fusionFile = "fusion.safetensors";

EncoderWeights readEncoder(const Json& json, const Path& folder) {
  if (json.contains("hub")) return {.published = true, .hub = json["hub"].get<HubFile>()};
  return {folder / Path(json.at("file").get<std::string>()).filename(), json.at("published").get<bool>()};
}

Path ifPresent(const Path& file) { return fs::exists(file) ? file : Path(); }

Json writeEncoder(const EncoderWeights& weights, const Path& stem) {
  if (weights.hub) return {{"hub", *weights.hub}};
  const auto target = Path(stem).replace_extension(weights.file.extension());
  if (weights.file != target) {
    // Models never change, so a link shares the bytes for as long as any model needs them.
    std::error_code notLinked;
    if (!weights.published) fs::create_hard_link(weights.file, target, notLinked);
    if (!fs::exists(target)) fs::copy_file(weights.file, target);
  }
  return {{"file", target.filename().string()}, {"published", weights.published}};
}

std::vector<KnownAnswer> readAnswers(const Json& json) {
  std::vector<KnownAnswer> answers;
  for (const auto& answer : json) {
    if (answer.is_string()) {
      answers.push_back({answer.get<std::string>()});
    } else {
      answers.push_back({answer.at("label").get<std::string>(), answer.at("sides").get<Sides>()});
    }
  }
  return answers;
}

Json toJson(const std::vector<KnownAnswer>& answers) {
  auto json = Json::array();
  for (const auto& [label, sides] : answers) {
    json.push_back(sides == Sides::Unstated ? Json(label) : Json{{"label", label}, {"sides", sides}});
  }
  return json;
}

}  // namespace

ModelFolder ModelFolder::read(const Path& path) {
  const auto configFile = path / "config.json";
  ModelFolder folder{.path = path,
                     .tokenizerFolder = path,
                     .fusionWeights = path / fusionFile,
                     .adapters = ifPresent(path / adaptersFile),
                     .memory = ifPresent(path / memoryFile),
                     .searchHeads = ifPresent(path / searchHeadsFile),
                     .experience = ifPresent(path / experienceFile)};
  readJson(configFile, [&](const Json& json) {
    if (!json.contains("format")) throw Error("{} is not a radask model folder.", path.string());
    if (json["format"].get<int>() > formatVersion ||
        (json.at("architecture") != "m3ae" && json["architecture"] != "mmbert")) {
      throw Error("The model in {} needs a newer radask.", path.string());
    }
    json.at("model").get_to(folder.config);
    folder.imageEncoder = readEncoder(json.at("weights").at("imageEncoder"), path);
    folder.textEncoder = readEncoder(json.at("weights").at("textEncoder"), path);
  });
  folder.answers = readJson(path / "answers.json", readAnswers);
  try {
    folder.config.check();
    if (std::ssize(folder.answers) != folder.config.answers) {
      throw Error("it counts {} answers, and answers.json {}.", folder.config.answers, folder.answers.size());
    }
  } catch (const Error& error) {
    throw Error("{} is damaged: {}", configFile.string(), error.what());
  }
  return folder;
}

Path ModelFolder::writeTo(const Path& target) const {
  for (const auto& name : Tokenizer::fileNames(config.textEncoder)) {
    writeFile(target / name, readFile(tokenizerFolder / name));
  }
  for (const auto& file : {adapters, memory, searchHeads, experience}) {
    if (!file.empty()) writeFile(target / file.filename(), readFile(file));
  }
  writeJson(target / "answers.json", toJson(answers));
  writeJson(target / "config.json",
            {{"format", formatVersion},
             {"architecture", config.architecture()},
             {"model", config},
             {"weights",
              {{"imageEncoder", writeEncoder(imageEncoder, target / "image_encoder")},
               {"textEncoder", writeEncoder(textEncoder, target / "text_encoder")}}}});
  return target / fusionFile;
}

}  // namespace radask
