#include "ui/asking/what_if_controls.h"

#include <ranges>

#include <QPushButton>
#include <QVBoxLayout>

#include "app/asking/equivalence.h"
#include "ui/asking/candidate_button.h"
#include "ui/asking/conversation.h"
#include "ui/viewer/viewport.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

QString outcomeOf(const Explanation::Trial& trial, const Candidate& chosen) {
  const Answer& answer = trial.answer;
  const auto describe = [&](const Candidate& candidate) {
    return QString("%1 (%2)").arg(candidate.answer,
                                  confidenceText(candidate.confidence, answer.isCalibrated));
  };
  QString text = (trial.change.keeps ? WhatIfControls::tr("With only the region: %1.")
                                     : WhatIfControls::tr("With the region hidden: %1."))
                     .arg(describe(answer.candidates.front()));
  const auto* same = candidateFor(chosen.answer, answer.candidates);
  if (same == nullptr) {
    text += WhatIfControls::tr(" “%1” is no longer among the best.").arg(chosen.answer);
  } else if (same != &answer.candidates.front()) {
    text += WhatIfControls::tr(" Behind it: %1.").arg(describe(*same));
  }
  return answer.withheld.isEmpty() ? text
                                   : text + WhatIfControls::tr(" It would be withheld. ") + answer.withheld;
}

}  // namespace

WhatIfControls::WhatIfControls(Conversation& conversation)
    : conversation_(conversation),
      draw_(new QPushButton(tr("What if…"))),
      hide_(new QPushButton(tr("Hide region"))),
      keep_(new QPushButton(tr("Keep only region"))),
      outcome_(plainLabel()) {
  draw_->setToolTip(tr("Draw a region, then hide or keep it to see how the answer changes"));
  auto* buttons = new QHBoxLayout;
  for (auto* button : {draw_, hide_, keep_}) {
    button->setFocusPolicy(Qt::TabFocus);
    button->setProperty("role", "chip");
    buttons->addWidget(button);
  }
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(outcome_);
  layout->addLayout(buttons);

  connect(draw_, &QPushButton::clicked, this, [this] {
    awaitsRegion_ = true;
    Q_EMIT regionWanted();
    describe();
  });
  connect(hide_, &QPushButton::clicked, this, [this] { tryOut(false); });
  connect(keep_, &QPushButton::clicked, this, [this] { tryOut(true); });
  connect(&conversation, &Conversation::choiceChanged, this, &WhatIfControls::describe);
  connect(&conversation.viewport().view(), &ImageView::edited, this, &WhatIfControls::describe);
  describe();
}

std::optional<QRectF> WhatIfControls::drawnRegion() const {
  const ViewState& view = conversation_.viewport().view().state();
  const int slice = conversation_.exchanges()[conversation_.choice()->exchange].slice;
  if (!view.slice || view.slice->index != slice) return {};
  const QSizeF size = view.transform.imageRect().size();
  for (const Measurement& drawn : view.measurements | std::views::reverse) {
    const QRectF pixels = QRectF(drawn.span.p1(), drawn.span.p2()).normalized();
    if (drawn.tool == Tool::Region && drawn.slice == slice && !pixels.isEmpty())
      return QTransform::fromScale(1 / size.width(), 1 / size.height()).mapRect(pixels);
  }
  return {};
}

void WhatIfControls::tryOut(bool keeps) {
  conversation_.explanation()->tryOut({.bounds = drawnRegion().value(), .isEllipse = true, .keeps = keeps});
}

void WhatIfControls::describe() {
  const Explanation* explanation = conversation_.explanation();
  const bool isPossible = explanation != nullptr && explanation->hasPicture();
  setHidden(!isPossible);
  if (!isPossible) return;
  const auto region = drawnRegion();
  awaitsRegion_ = awaitsRegion_ && !region;
  draw_->setVisible(!region && !awaitsRegion_);
  hide_->setVisible(region.has_value());
  keep_->setVisible(region.has_value());

  const auto& trial = explanation->trial();
  QString outcome = awaitsRegion_ ? tr("Drag on the image to draw a region.") : QString();
  if (trial && trial->change.bounds == region) outcome = outcomeOf(*trial, *conversation_.chosenCandidate());
  outcome_->setText(outcome);
  outcome_->setVisible(!outcome.isEmpty());
}

}  // namespace radask::ui
