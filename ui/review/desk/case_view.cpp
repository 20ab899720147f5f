#include "ui/review/desk/case_view.h"

#include <cmath>

#include <QHBoxLayout>
#include <QWheelEvent>

#include "app/review/case_making.h"
#include "ui/preferences.h"
#include "ui/review/desk/box_layer.h"
#include "ui/review/review_context.h"
#include "ui/studies/in_workspace.h"
#include "ui/viewer/image_view.h"
#include "ui/viewer/view_mouse.h"
#include "ui/when_done.h"

namespace radask::ui {

CaseView::CaseView(ReviewContext& context) : context_(context), image_(new ImageView(options_)) {
  new ViewMouse(image_);
  boxes_ = new BoxLayer(image_);  // after the mouse, so that it is asked first
  setFocusProxy(image_);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(image_);
}

void CaseView::setPicture(const CasePicture& picture) {
  const bool isSame = picture.slice && picture.slice == picture_.slice;
  picture_ = picture;
  if (!isSame) reset();
}

void CaseView::setNotice(const QString& notice) { setPicture({.remark = notice}); }

void CaseView::reset() {
  image_->edit([this](ViewState& view) {
    view = {.slice = picture_.slice,
            .sliceCount = picture_.sliceCount,
            .notice = picture_.remark,
            .window = picture_.window,
            .heat = view.slice == picture_.slice ? view.heat : SliceHeat()};
  });
}

void CaseView::explain(const Case& subject, std::optional<int> candidate) {
  explaining_ = std::make_unique<QObject>();
  image_->edit([](ViewState& view) { view.heat = {}; });
  if (!candidate || !picture_.slice || *candidate >= std::ssize(subject.candidates)) return;
  if (subject.modelHash != context_.loadedModelHash()) {
    return Q_EMIT explainingFailed(
        tr("The heat map needs the model that answered, %1, to be the active one.").arg(subject.model));
  }
  const auto fail = [this](const QString& cause) { Q_EMIT explainingFailed(cause); };
  const auto display = [this](const HeatMap& map) {
    image_->edit(
        [&](ViewState& view) { view.heat = {view.slice->index, std::make_shared<const HeatMap>(map)}; });
  };
  const auto submit = [=, this](const SharedRendering& rendering) {
    whenDone(context_.assistant().explain(rendering, subject.question, subject.candidates[*candidate], {}),
             explaining_.get(), display, fail);
  };
  const auto load = [subject](Workspace& workspace) {
    return std::make_shared<const Rendering>(keptPicture(workspace, subject).render());
  };
  whenDone(inWorkspace(context_.workspace(), load), explaining_.get(), submit, fail);
}

void CaseView::setOverlaysHidden(bool hidden) {
  options_.overlaysHidden = hidden;
  image_->refresh();
}

void CaseView::showEvent(QShowEvent* /*event*/) {
  options_.namesHidden = context_.preferences().namesHidden();
  image_->refresh();
}

void CaseView::wheelEvent(QWheelEvent* event) {
  constexpr double anglePerDoubling = 4 * QWheelEvent::DefaultDeltasPerStep;
  image_->edit([&](ViewState& view) {
    view.transform.zoomBy(std::exp2(event->angleDelta().y() / anglePerDoubling), event->position());
  });
}

}  // namespace radask::ui
