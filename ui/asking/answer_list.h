#pragma once

#include <map>

#include <QScrollArea>

class QLabel;
class QVBoxLayout;

namespace radask::ui {

class AnswerCard;
class Conversation;

/// A conversation's cards, newest first.
class AnswerList : public QScrollArea {
  Q_OBJECT

 public:
  explicit AnswerList(Conversation& conversation);

 private:
  void showExchange(int place);
  void showChoice();

  Conversation& conversation_;
  QVBoxLayout* column_;
  QLabel* hint_;
  std::map<int, AnswerCard*> cards_;  // by the place of their exchange
};

}  // namespace radask::ui
