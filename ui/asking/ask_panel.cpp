#include "ui/asking/ask_panel.h"

#include <QStackedLayout>
#include <QVBoxLayout>

#include "ui/asking/answer_list.h"
#include "ui/asking/conversation.h"
#include "ui/asking/heat_map_controls.h"
#include "ui/asking/model_status_view.h"
#include "ui/asking/question_box.h"
#include "ui/asking/scan_controls.h"
#include "ui/asking/what_if_controls.h"
#include "ui/viewer/viewer.h"

namespace radask::ui {

AskPanel::AskPanel(Assistant& assistant, Viewer& viewer)
    : assistant_(assistant),
      viewer_(viewer),
      questionBox_(new QuestionBox),
      pages_(new QStackedLayout),
      heatControls_(new HeatMapControls(viewer.options().heatOpacity)) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(12, 10, 12, 10);
  layout->setSpacing(10);
  layout->addWidget(new ModelStatusView(assistant));
  layout->addWidget(questionBox_);
  layout->addLayout(pages_, 1);
  layout->addWidget(heatControls_);

  for (auto* viewport : viewer.viewports()) {
    connect(viewport, &Viewport::stackChanged, this, [this, viewport] {
      beginThread(*viewport);
      showActive();
    });
    beginThread(*viewport);
  }
  connect(&viewer, &Viewer::activeViewChanged, this, &AskPanel::showActive);
  connect(&assistant, &Assistant::statusChanged, this, &AskPanel::setModel);
  connect(questionBox_, &QuestionBox::asked, this,
          [this](const QString& question) { threads_.at(&viewer_.active()).conversation->ask(question); });
  connect(heatControls_, &HeatMapControls::opacityChanged, this,
          [this](double opacity) { viewer_.setOption(&ViewOptions::heatOpacity, opacity); });
  connect(heatControls_, &HeatMapControls::contoursChanged, this,
          [this](bool contours) { viewer_.setOption(&ViewOptions::heatContours, contours); });
  connect(heatControls_, &HeatMapControls::methodChosen, this, &AskPanel::tellConversations);
  connect(heatControls_, &HeatMapControls::rivalChosen, this, [this](std::optional<int> rival) {
    Conversation& conversation = *threads_.at(&viewer_.active()).conversation;
    conversation.choose({conversation.choice()->exchange, conversation.choice()->candidate, rival});
  });
  showActive();
}

void AskPanel::startTyping() { questionBox_->startTyping(); }

void AskPanel::addUnderAnswers(QWidget* widget) {
  static_cast<QVBoxLayout*>(layout())->insertWidget(layout()->indexOf(pages_) + 1, widget);
}

void AskPanel::beginThread(Viewport& viewport) {
  Thread& thread = threads_[&viewport];
  delete std::exchange(thread, {.page = new QWidget}).page;
  pages_->addWidget(thread.page);
  if (!viewport.stack()) return;

  thread.conversation = new Conversation(assistant_, viewport, thread.page);
  thread.conversation->setModel(modelHash_, heatControls_->method());
  connect(thread.conversation, &Conversation::choiceChanged, this, &AskPanel::showActive);
  auto* layout = new QVBoxLayout(thread.page);
  layout->setContentsMargins({});
  layout->addWidget(new AnswerList(*thread.conversation), 1);
  auto* whatIf = new WhatIfControls(*thread.conversation);
  connect(whatIf, &WhatIfControls::regionWanted, this,
          [this] { viewer_.setOption(&ViewOptions::tool, Tool::Region); });
  layout->addWidget(whatIf);
  layout->addWidget(new ScanControls(*thread.conversation));
}

void AskPanel::setModel(const ModelStatus& status) {
  modelHash_ = status.stage == ModelStatus::Stage::Ready ? status.modelHash : QString();
  heatControls_->setMethod(status.usualMap);
  if (status.stage == ModelStatus::Stage::Ready) questionBox_->setPurpose(status.purpose);
  tellConversations();
}

void AskPanel::tellConversations() {
  for (const auto& [viewport, thread] : threads_) {
    if (thread.conversation != nullptr) thread.conversation->setModel(modelHash_, heatControls_->method());
  }
}

void AskPanel::showActive() {
  const Thread& thread = threads_.at(&viewer_.active());
  pages_->setCurrentWidget(thread.page);
  questionBox_->setHasImage(viewer_.active().view().state().slice != nullptr);
  heatControls_->describe(thread.conversation);
  Q_EMIT conversationShown(thread.conversation);
}

}  // namespace radask::ui
