#include "ui/asking/answer_list.h"

#include <algorithm>

#include <QScrollBar>
#include <QVBoxLayout>

#include "ui/asking/answer_card.h"
#include "ui/asking/conversation.h"
#include "ui/viewer/viewport.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

AnswerList::AnswerList(Conversation& conversation)
    : conversation_(conversation),
      column_(new QVBoxLayout(new QWidget)),
      hint_(plainLabel(tr("The model sees the whole slice, under the window that you have set. Zoom, pan, "
                          "rotation and inversion make no difference to it."),
                       "muted")) {
  column_->setContentsMargins({});
  column_->addWidget(hint_);
  column_->addStretch(1);
  setWidget(column_->parentWidget());
  setWidgetResizable(true);
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  connect(&conversation, &Conversation::exchangeChanged, this, &AnswerList::showExchange);
  connect(&conversation, &Conversation::choiceChanged, this, &AnswerList::showChoice);
}

void AnswerList::showExchange(int place) {
  const auto& exchanges = conversation_.exchanges();
  const Exchange& exchange = exchanges[place];
  auto* card = new AnswerCard(exchange, conversation_.viewport().stack()->size() > 1);
  connect(card, &AnswerCard::chosen, this,
          [this, place](int candidate) { conversation_.choose({place, candidate}); });
  connect(card, &AnswerCard::revealed, this, [this, place] { conversation_.reveal(place); });
  if (auto* old = std::exchange(cards_[place], card)) {
    column_->removeWidget(old);
    old->hide();
    old->deleteLater();  // one of its signals may be what led here
  }

  const auto newer = std::ranges::count_if(exchanges, [&exchange](const Exchange& other) {
    return std::pair(other.askedAt, &other) > std::pair(exchange.askedAt, &exchange);
  });
  column_->insertWidget(static_cast<int>(newer), card);
  card->show();  // now, or the list would blink
  hint_->hide();
  if (!exchange.answer && newer == 0) verticalScrollBar()->setValue(0);
  showChoice();
}

void AnswerList::showChoice() {
  const auto& choice = conversation_.choice();
  for (const auto& [place, card] : cards_) {
    card->setChosenCandidate(choice && choice->exchange == place ? std::optional(choice->candidate)
                                                                 : std::nullopt);
  }
}

}  // namespace radask::ui
