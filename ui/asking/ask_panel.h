#pragma once

#include <map>

#include <QWidget>

#include "app/asking/assistant.h"

class QStackedLayout;

namespace radask::ui {

class Conversation;
class HeatMapControls;
class QuestionBox;
class Viewer;
class Viewport;

/// The question box, and under it the conversation about the viewer's active stack.
class AskPanel : public QWidget {
  Q_OBJECT
  Q_MOC_INCLUDE("ui/asking/conversation.h")  // a signal names it

 public:
  AskPanel(Assistant& assistant, Viewer& viewer);

  void startTyping();
  void addUnderAnswers(QWidget* widget);

 Q_SIGNALS:
  /// The active viewport's, or null; again whenever its choice or its view changes.
  void conversationShown(Conversation* conversation);

 private:
  /// A viewport's conversation, and the page that shows and owns it.
  struct Thread {
    QWidget* page = nullptr;
    Conversation* conversation = nullptr;  // null while the viewport is empty
  };

  void beginThread(Viewport& viewport);
  void setModel(const ModelStatus& status);
  void tellConversations();
  void showActive();

  Assistant& assistant_;
  Viewer& viewer_;
  QuestionBox* questionBox_;
  QStackedLayout* pages_;
  HeatMapControls* heatControls_;
  std::map<const Viewport*, Thread> threads_;
  QString modelHash_;
};

}  // namespace radask::ui
