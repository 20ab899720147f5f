#include "ui/asking/heat_map_controls.h"

#include <algorithm>
#include <utility>

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QPainter>
#include <QSlider>

#include "app/asking/map_colours.h"
#include "app/asking/map_titles.h"
#include "ui/asking/conversation.h"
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
    for (int x = 0; x < width(); ++x) {
      const cv::Vec4b rgba = mapColour((x + 0.5) / width());
      painter.fillRect(x, 0, 1, height(), QColor(rgba[0], rgba[1], rgba[2], rgba[3]));
    }
  }
};

QHBoxLayout* between(const QString& before, QWidget* middle, const QString& after) {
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
  const Explanation* explanation = conversation.explanation();
  if (explanation == nullptr) {
    return HeatMapControls::tr(
               "This map needs the model that answered, %1 as it was then, which is not loaded.")
        .arg(conversation.exchanges()[conversation.choice()->exchange].answer->model);
  }
  const ViewState& view = conversation.viewport().view().state();
  const auto& map = view.heat.map;
  if (!map || !explanation->failure().isEmpty()) return explanation->failure();
  if (!view.shownHeat()) {
    return HeatMapControls::tr("The map is on slice %1. Click the answer to go back.")
        .arg(view.heat.slice + 1);
  }
  return joined(
      {explanation->checks() ? warningFor(explanation->checks()->map) : QString(),
       isCropped(map->region) ? HeatMapControls::tr("This model did not see the hatched edges.") : QString()},
      " ");
}

}  // namespace

HeatMapControls::HeatMapControls(double opacity)
    : caption_(plainLabel({}, "heading")),
      remark_(plainLabel({}, "warning")),
      method_(new QComboBox),
      rival_(new QComboBox) {
  setToolTip(
      tr("The map shows which parts of the image bear on this answer. It does not outline a finding."));
  method_->setObjectName("mapMethod");
  method_->setAccessibleName(tr("Map method"));
  method_->addItems(mapTitles.all());
  method_->setItemData(std::to_underlying(MapMethod::Occlusion),
                       tr("Hides each part of the image in turn: direct, but slow"), Qt::ToolTipRole);
  rival_->setObjectName("mapRival");
  rival_->setAccessibleName(tr("Answer to compare with"));
  rival_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  auto* contours = new QCheckBox(tr("Contours"));
  for (auto* control : std::array<QWidget*, 3>{method_, rival_, contours})
    control->setFocusPolicy(Qt::TabFocus);
  connect(method_, &QComboBox::activated, this, &HeatMapControls::methodChosen);
  connect(rival_, &QComboBox::activated, this, [this](int row) {
    Q_EMIT rivalChosen(row == 0 ? std::nullopt : std::optional(rival_->itemData(row).toInt()));
  });
  connect(contours, &QCheckBox::toggled, this, &HeatMapControls::contoursChanged);

  auto* slider = new QSlider(Qt::Horizontal);
  slider->setObjectName("opacity");
  slider->setAccessibleName(tr("Heat map opacity"));
  slider->setFocusPolicy(Qt::TabFocus);
  slider->setRange(0, 100);
  slider->setValue(qRound(100 * opacity));
  connect(slider, &QSlider::valueChanged, this, [this](int value) { Q_EMIT opacityChanged(value / 100.0); });

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(remark_);
  layout->addWidget(caption_);
  auto* choices = new QHBoxLayout;
  choices->addWidget(method_);
  choices->addWidget(rival_, 1);
  layout->addLayout(choices);
  auto* legend = between(tr("Least"), new ColourScale, tr("Most"));
  legend->addWidget(contours);
  layout->addLayout(legend);
  layout->addLayout(between(tr("Opacity"), slider, tr("Hold H to hide")));
}

MapMethod HeatMapControls::method() const { return static_cast<MapMethod>(method_->currentIndex()); }

void HeatMapControls::setMethod(MapMethod method) { method_->setCurrentIndex(std::to_underlying(method)); }

void HeatMapControls::listRivals(const Conversation& conversation) {
  const Choice& choice = *conversation.choice();
  const auto& candidates = conversation.exchanges()[choice.exchange].answer->candidates;
  rival_->clear();
  rival_->addItem(tr("Why this answer"));
  for (int place = 0; place < std::ssize(candidates); ++place) {
    if (place != choice.candidate) rival_->addItem(tr("Why not “%1”").arg(candidates[place].answer), place);
  }
  rival_->setCurrentIndex(choice.rival ? rival_->findData(*choice.rival) : 0);
}

void HeatMapControls::describe(const Conversation* conversation) {
  const Candidate* candidate = conversation != nullptr ? conversation->chosenCandidate() : nullptr;
  setVisible(candidate != nullptr);
  if (candidate == nullptr) return;
  const QString remark = remarkOn(*conversation);
  const auto& map = conversation->viewport().view().state().heat.map;
  const bool isOnItsWay = remark.isEmpty() && !map;
  caption_->setText(
      tr("%1 for “%2”%3")
          .arg(mapTitles(map ? map->method : method()), candidate->answer, isOnItsWay ? "…" : ""));
  if (!rival_->view()->isVisible()) listRivals(*conversation);
  remark_->setText(remark);
  remark_->setVisible(!remark.isEmpty());
}

}  // namespace radask::ui
