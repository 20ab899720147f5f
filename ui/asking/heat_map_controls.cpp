#include "ui/asking/heat_map_controls.h"

#include <algorithm>

#include <QHBoxLayout>
#include <QPainter>
#include <QSlider>

#include "ui/asking/conversation.h"
#include "ui/viewer/heat_overlay.h"
#include "ui/viewer/viewport.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

class ColourScale : public QWidget {
 public:
  ColourScale() { setFixedHeight(10); }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.fillRect(rect(), Qt::black);
    for (int x = 0; x < width(); ++x) painter.fillRect(x, 0, 1, height(), heatColour((x + 0.5) / width()));
  }
};

QLayout* between(const QString& before, QWidget* middle, const QString& after) {
  auto* row = new QHBoxLayout;
  for (const QString& text : {before, after}) {
    auto* label = plainLabel(text, "caption");
    label->setWordWrap(false);
    row->addWidget(label);
  }
  row->insertWidget(1, middle, 1);
  return row;
}

bool isCropped(const PictureRegion& seen) { return std::min(seen.width, seen.height) < 0.995; }

/// What is unusual about the map, if anything is.
QString remarkOn(const Conversation& conversation) {
  const ViewState& view = conversation.viewport().view().state();
  const auto& map = view.heat.map;
  if (!map) return conversation.whyNoHeat();
  if (std::ranges::none_of(map->values, [](float value) { return value > 0; })) {
    return HeatMapControls::tr("The map is empty: no part of the image raised this answer's score.");
  }
  if (!view.shownHeat()) {
    return HeatMapControls::tr("The map is on slice %1. Click the answer to go back.")
        .arg(view.heat.slice + 1);
  }
  return isCropped(map->region) ? HeatMapControls::tr("This model did not see the hatched edges.")
                                : QString();
}

}  // namespace

HeatMapControls::HeatMapControls(double opacity)
    : caption_(plainLabel({}, "heading")), remark_(plainLabel({}, "warning")) {
  setToolTip(tr(
      "Grad-CAM shows which parts of the image raised this answer's score. It does not outline a finding."));
  auto* slider = new QSlider(Qt::Horizontal);
  slider->setObjectName("opacity");
  slider->setAccessibleName(tr("Heat map opacity"));
  slider->setFocusPolicy(Qt::TabFocus);
  slider->setRange(0, 100);
  slider->setValue(qRound(100 * opacity));
  connect(slider, &QSlider::valueChanged, this, [this](int value) { Q_EMIT opacityChanged(value / 100.0); });

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(caption_);
  layout->addWidget(remark_);
  layout->addLayout(between(tr("No influence"), new ColourScale, tr("Most")));
  layout->addLayout(between(tr("Opacity"), slider, tr("Hold H to hide")));
}

void HeatMapControls::describe(const Conversation* conversation) {
  const Candidate* candidate = conversation != nullptr ? conversation->chosenCandidate() : nullptr;
  setVisible(candidate != nullptr);
  if (candidate == nullptr) return;
  const QString remark = remarkOn(*conversation);
  caption_->setText(tr("Grad-CAM for “%1”").arg(candidate->answer));
  remark_->setText(remark);
  remark_->setVisible(!remark.isEmpty());
}

}  // namespace radask::ui
