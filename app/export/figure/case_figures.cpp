#include "app/export/figure/case_figures.h"

#include "app/asking/answer_log.h"
#include "app/asking/answerer.h"
#include "app/asking/map_titles.h"
#include "app/format.h"
#include "app/imaging/image_file.h"
#include "app/models/model_files.h"
#include "app/privacy/deidentifier.h"
#include "app/privacy/known_identity.h"
#include "app/privacy/screening.h"
#include "app/review/case_making.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask {

CaseFigures::CaseFigures(Workspace& workspace, Settings settings)
    : workspace_(workspace), settings_(std::move(settings)) {}

CaseFigures::~CaseFigures() = default;

void CaseFigures::load(const Case& subject) {
  answerer_.reset();
  modelHash_ = subject.modelHash;
  const ModelStore models(workspace_);
  const auto isTheOne = [&](const QString& model) {
    try {
      return modelHash(verifiedChecksums(models.locate(model), workspace_.folder("cache/checksums"))) ==
             modelHash_;
    } catch (const Error&) {
      return false;
    }
  };
  for (const auto& model : {subject.model, settings_.model}) {
    if (!answerer_ && isTheOne(model))
      answerer_ = std::make_unique<Answerer>(models.open(model), settle(settings_.runtime));
  }
}

std::optional<NamedMap> CaseFigures::mapOf(const Case& subject, const Picture& picture) {
  if (subject.candidates.empty() || !subject.withheld.isEmpty() || subject.modelHash.isEmpty()) return {};
  if (subject.modelHash != modelHash_) load(subject);
  if (!answerer_) return {};
  // By its label, since a table need not have given the candidate's index.
  const Candidate& best = subject.candidates.front();
  const auto& answers = answerer_->model().folder.answers;
  const auto label = best.label.toStdString();
  auto index = best.index;
  if (index >= std::ssize(answers) || answers[index].label != label)
    index = static_cast<int>(std::ranges::find(answers, label, &KnownAnswer::label) - answers.begin());
  if (index == std::ssize(answers)) return {};
  const auto heat = answerer_->engine().explain(picture, answerer_->spelled(subject.question), index);
  return NamedMap{heat, mapTitles(heat.method)};
}

Figure CaseFigures::figureOf(const Case& subject) {
  Figure figure{.subject = subject,
                .picture = keptPicture(workspace_, subject).render().picture,
                .view = {.letters = lettersOf(subject.picture)}};
  figure.map = mapOf(subject, figure.picture);
  return figure;
}

EdgeLetters lettersOf(const PictureName& picture) {
  try {
    const auto file = openUnchanged(picture);
    if (!picture.reformat.isEmpty() || !file->info().isDicom) return {};
    return edgeLetters(inStandardOrientation(file->frame(picture.frame))).value_or(EdgeLetters());
  } catch (const Error&) {
    return {};
  }
}

Figure deidentified(Workspace& workspace, Figure figure) {
  const auto screened =
      Screening(workspace).screen(figure.subject.picture, AnswerLog::hashOf(figure.picture));
  if (screened.isHeld()) {
    throw Error(
        "The picture is held back, because {0}. Look at {1}, then run radask export clear {2}, or radask "
        "export "
        "mask {2} X,Y,W,H.",
        textRiskNames(*screened.risk), AnswerLog(workspace).picturePath(screened.hash), screened.id());
  }
  figure.picture = masked(std::move(figure.picture), screened.masks.value_or(Masks()));
  auto redactor = storedIdentity(workspace);
  learnFile(redactor, figure.subject.picture.path);
  if (figure.map) figure.map->title = redactor(figure.map->title);
  figure.subject = Deidentifier(workspace, std::move(redactor))(figure.subject);
  return figure;
}

}  // namespace radask
