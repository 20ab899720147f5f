#include "ui/export/view_figure.h"

#include "app/asking/map_titles.h"
#include "app/review/case_making.h"
#include "app/worded.h"
#include "ui/asking/conversation.h"
#include "ui/viewer/corner_text.h"
#include "ui/viewer/viewport.h"

namespace radask::ui {
namespace {

FigureView lookOf(const ImageView& image) {
  const ViewState& state = image.state();
  const QSize pixels = state.transform.imageRect().size();
  const auto toPixels = QTransform::fromScale(pixels.width(), pixels.height());
  FigureView view{.fromFractions = toPixels * state.transform.imageToView(),
                  .crop = image.rect(),
                  .inverted = state.inverted,
                  .style = image.options().heatContours ? MapStyle::Contours : MapStyle::Filled,
                  .opacity = image.options().heatOpacity,
                  .letters = {lettersAt(Qt::LeftEdge, state), lettersAt(Qt::RightEdge, state),
                              lettersAt(Qt::TopEdge, state), lettersAt(Qt::BottomEdge, state)}};
  for (const auto& [tool, slice, span, caption] : state.measurements) {
    if (slice == state.slice->index)
      view.marks.push_back({toPixels.inverted().map(span), tool == Tool::Region, caption.join('\n')});
  }
  return view;
}

/// The chosen answer, if it is about the slice in view.
std::optional<Answer> addAnswer(const Conversation& conversation, Figure& figure) {
  const ViewState& state = conversation.viewport().view().state();
  const auto& choice = conversation.choice();
  if (!choice) return {};
  const Exchange& exchange = conversation.exchanges()[choice->exchange];
  if (!exchange.answer || exchange.slice != state.slice->index) return {};

  figure.candidate = choice->candidate;
  if (const auto& window = exchange.window; window != state.window) {
    figure.remark = window ? worded("The model saw the window {:g}/{:g}", window->width, window->level)
                           : "The model saw the file's own window";
  }
  if (const auto heat = state.shownHeat(); heat && exchange.showsCandidates()) {
    const auto& candidates = exchange.answer->candidates;
    figure.map = {*heat,
                  worded("{} for “{}”", mapTitles(heat->method), candidates[choice->candidate].answer)};
    if (choice->rival) figure.map->title += worded(" and not “{}”", candidates[*choice->rival].answer);
  }
  return exchange.answer;
}

}  // namespace

std::function<Figure()> figureOfView(const Conversation& conversation) {
  const Viewport& viewport = conversation.viewport();
  const ViewState& state = viewport.view().state();
  Figure begun{.view = lookOf(viewport.view())};
  const auto answer = addAnswer(conversation, begun);
  return [begun, answer, stack = viewport.stack(), slice = state.slice->index, window = state.window] {
    auto rendering = stack->render(slice, window);
    Figure figure = begun;
    figure.subject = caseAbout(Answer{.picture = rendering.name});
    if (answer) figure.subject = withAnswer(figure.subject, *answer);
    figure.picture = std::move(rendering.picture);
    return figure;
  };
}

}  // namespace radask::ui
