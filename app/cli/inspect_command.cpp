#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/format.h"
#include "app/imaging/frame_summary.h"
#include "app/imaging/image_file.h"
#include "app/imaging/refusal.h"

namespace radask::cli {
namespace {

Record heading(const std::string& path, const char* status, const ImageInfo& info) {
  return {
      {"path", path}, {"status", status}, {"modality", info.modality}, {"patient_name", info.patientName}};
}

void describeImage(const std::string& path, const ImageFile& file, const Console& console) {
  const auto& info = file.info();
  const auto frame = file.frame(1);
  const auto summary = summarize(frame);
  const auto& spacing = frame.spacing;

  auto record = heading(path, "image", info);
  record.update(
      {{"rows", info.rows},
       {"columns", info.columns},
       {"frames", info.frames},
       {"color", frame.isColor()},
       {"pixel_spacing", spacing ? Record{spacing->betweenRowsMm, spacing->betweenColumnsMm} : Record()},
       {"values", {{"min", summary.min}, {"max", summary.max}, {"mean", summary.mean}}},
       {"last_frame_mean", info.frames == 1 ? summary.mean : summarize(file.frame(info.frames)).mean},
       {"display", summary.display}});
  if (frame.isColor()) record["rgb_means"] = summary.rgbMeans;

  auto text = path;
  const auto addLine = [&text](std::string_view label, const std::string& value) {
    if (!value.empty()) text += fmt::format("\n  {:<10}{}", label, value);
  };
  addLine("Modality", info.modality.toStdString());
  addLine("Patient", readableName(info.patientName).toStdString());
  addLine("Size", fmt::format("{} x {}, {}", info.columns, info.rows, frame.isColor() ? "colour" : "grey"));
  addLine("Frames", std::to_string(info.frames));
  if (spacing)
    addLine("Pixel", fmt::format("{:g} x {:g} mm", spacing->betweenColumnsMm, spacing->betweenRowsMm));
  addLine("Values", fmt::format("{:g} to {:g}, mean {:g}{}", summary.min, summary.max, summary.mean,
                                frame.unit.isEmpty() ? QString() : ' ' + frame.unit));
  const auto& window = frame.greyScale.window;
  if (!frame.isColor()) {
    addLine("Window",
            frame.greyScale.table ? "lookup table" : fmt::format("{:g}/{:g}", window.width, window.level));
  }
  console.result(record, text);
}

void inspect(const std::string& path, const Console& console) {
  try {
    describeImage(path, *ImageFile::open(QString::fromStdString(path)), console);
  } catch (const NotAnImage& other) {
    console.result(heading(path, "not_image", other.info()),
                   fmt::format("{}\n  DICOM without a picture", path));
  }
}

}  // namespace

void addInspectCommand(CLI::App& app, Context& context) {
  auto paths = std::make_shared<std::vector<std::string>>();
  auto* command = app.add_subcommand("inspect", "Decode and describe image files; store nothing");
  command->add_option("FILE", *paths, "DICOM, PNG, JPEG or TIFF")->required();
  command->callback([paths, &console = context.console] {
    for (const auto& path : *paths) {
      console.attempt({{"path", path}, {"status", "damaged"}}, [&] { inspect(path, console); });
    }
  });
}

}  // namespace radask::cli
