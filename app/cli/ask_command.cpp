#include <nlohmann/json.hpp>

#include <QDir>

#include "app/asking/answer_log.h"
#include "app/cli/answer_output.h"
#include "app/cli/explaining.h"
#include "app/cli/model_loading.h"
#include "app/cli/text_option.h"
#include "app/datasets/classes.h"
#include "app/format.h"
#include "app/worked_ahead.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask::cli {
namespace {

struct AskOptions {
  PictureRequest picture;
  QStringList questions;
  QString table;
  int top = Answerer::usualCandidates;
  Explaining explaining;
  bool raw = false;
};

std::vector<Question> questionsOf(const AskOptions& options) {
  if (options.table.isEmpty()) {
    std::vector<Question> questions;
    for (const auto& text : options.questions) questions.push_back({options.picture, text});
    return questions;
  }
  auto questions = readQuestionTable(options.table);
  if (questions.empty()) throw Error("{} has no questions.", options.table);
  for (auto& question : questions) {
    if (question.picture.frame.isEmpty()) question.picture.frame = options.picture.frame;
    if (question.picture.window.isEmpty()) question.picture.window = options.picture.window;
  }
  return questions;
}

bool labelsPictures(const Settings& settings) {
  Workspace workspace(settings.workspace);
  return ModelFolder::read(ModelStore(workspace).locate(settings.model)).config.purpose == Purpose::Labelling;
}

/// Answers picture by picture, so that each is decoded and encoded once, and reports in the order asked.
class Asking {
 public:
  Asking(const AskOptions& options, Context& context)
      : options_(options),
        console_(context.console),
        questions_(questionsOf(options)),
        workspace_(context.settings.workspace),
        answerer_(loadAnswerer(workspace_, context)) {}

  void run() {
    double done = 0;
    const auto keepPictureOf = [this](const auto& group) { return keep(questions_[group.front()].picture); };
    for (const auto& [group, picture] : workedAhead(groupByPicture(questions_), keepPictureOf)) {
      for (const auto index : group) {
        try {
          Answerer::checkQuestion(questions_[index].text);
          waiting_[index] = answer(index, picture.get());
        } catch (const std::exception& error) {
          waiting_[index] = {.error = error.what()};
        }
        while (waiting_.contains(reported_)) report(waiting_.extract(reported_).mapped());
        if (!options_.table.isEmpty())
          console_.progress("Answering", ++done / static_cast<double>(questions_.size()));
      }
    }
  }

 private:
  struct KeptPicture {
    Rendering rendering;
    QString hash;
  };

  struct Outcome {
    Answer answer;
    Record extras = Record::object();
    std::optional<Dependence> dependence;
    std::optional<Answer> whatIf;
    std::string error;
  };

  KeptPicture keep(const PictureRequest& request) {
    auto rendering = request.render();
    auto hash = AnswerLog(workspace_).keep(rendering.picture);
    return {std::move(rendering), std::move(hash)};
  }

  Outcome answer(std::size_t index, const KeptPicture& kept) {
    auto reply = answerer_.ask(kept.rendering, questions_[index].text, options_.top);
    Outcome outcome{std::move(reply.answer)};
    outcome.answer.pictureHash = kept.hash;
    if (options_.raw)
      outcome.extras = {{"token_ids", reply.prediction.tokenIds}, {"logits", reply.prediction.logits}};
    const auto& explaining = options_.explaining;
    if (!explaining.heatMapFile.isEmpty())
      explaining.writeMap(heatMapFile(index), answerer_, kept.rendering, outcome.answer, options_.raw,
                          outcome.extras);
    if (outcome.answer.withheld.isEmpty())
      outcome.dependence = answerer_.dependenceOf(outcome.answer.question, outcome.answer.candidates.front());
    outcome.whatIf = explaining.whatIf(answerer_, kept.rendering, outcome.answer);
    return outcome;
  }

  /// With several questions, OUT.png becomes OUT-1.png, OUT-2.png and so on.
  [[nodiscard]] QString heatMapFile(std::size_t index) const {
    if (questions_.size() == 1) return options_.explaining.heatMapFile;
    const QFileInfo file(options_.explaining.heatMapFile);
    return file.dir().filePath(file.completeBaseName() + '-' + QString::number(index + 1) + ".png");
  }

  void report(Outcome& outcome) {
    const auto& question = questions_[reported_++];
    if (!outcome.error.empty()) {
      const auto place = question.line > 0 ? fmt::format("{}, line {}: ", options_.table, question.line) : "";
      console_.fail({{"image", question.picture.path}, {"question", question.text}}, place + outcome.error);
      return;
    }
    outcome.answer.id = AnswerLog(workspace_).record(outcome.answer);
    auto record = toRecord(outcome.answer);
    record.update(outcome.extras);
    auto text =
        (options_.table.isEmpty() ? "" : fmt::format("{}: ", question.picture.path)) + toText(outcome.answer);
    if (const auto& dependence = outcome.dependence) {
      record.update({{"depends_on_image", dependence->onImage()},
                     {"other_pictures", dependence->others},
                     {"same_on_others", dependence->sameAnswer}});
      text += fmt::format("\n  {}", dependence->text());
    }
    if (auto& changed = outcome.whatIf) {
      record["what_if"] = toOutcomeRecord(*changed);
      changed->question = "With the picture changed:";
      text += '\n' + toText(*changed);
    }
    for (const auto& [name, value] : outcome.extras.items())
      text += fmt::format("\n  {}: {}", name, value.dump());
    console_.result(record, text);
  }

  const AskOptions& options_;
  Console& console_;
  std::vector<Question> questions_;
  Workspace workspace_;
  Answerer answerer_;
  std::map<std::size_t, Outcome> waiting_;
  std::size_t reported_ = 0;
};

}  // namespace

void addAskCommand(CLI::App& app, Context& context) {
  auto options = std::make_shared<AskOptions>();
  auto& command = *app.add_subcommand("ask", "Answer questions about an image, and record the answers");
  auto* image = addText(command, "IMAGE", options->picture.path, "DICOM, PNG, JPEG or TIFF");
  addTexts(command, "QUESTION", options->questions, "In English. A classifier of pictures needs none");
  addText(command, "--batch", options->table, "Columns image and question, and optionally frame and window")
      ->type_name("TABLE")
      ->excludes(image);
  addText(command, "--frame", options->picture.frame, "Counted from 1")
      ->type_name("N")
      ->check(CLI::Range(1, 1'000'000));
  addText(command, "--window", options->picture.window, "WIDTH/LEVEL, or a preset such as lung");
  command.add_option("--top", options->top, "How many candidates to list")->check(CLI::Range(1, 1'000'000));
  options->explaining.addOptions(command);
  command.add_flag("--raw", options->raw, "Add token ids, logits and the map's values");
  command.callback([options, &context] {
    if (options->table.isEmpty() && options->questions.isEmpty()) {
      if (options->picture.path.isEmpty() || !labelsPictures(context.settings))
        throw CLI::ValidationError("Give an image and a question, or --batch with a table.");
      options->questions << labellingQuestion;
    }
    Asking(*options, context).run();
  });
}

}  // namespace radask::cli
