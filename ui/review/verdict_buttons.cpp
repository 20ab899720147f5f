#include "ui/review/verdict_buttons.h"

#include <QGridLayout>
#include <QPushButton>

#include "ui/widgets/commands.h"

namespace radask::ui {
namespace {

/// It is checked once its verdict has been saved, not when it is clicked.
class OutcomeButton : public QPushButton {
 protected:
  void nextCheckState() override {}
};

}  // namespace

VerdictButtons::VerdictButtons(QWidget& scope, Qt::KeyboardModifiers modifiers) {
  const bool isLarge = modifiers == Qt::NoModifier;
  const int columns = isLarge ? 2 : 4;
  auto* layout = new QGridLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(4);
  for (const auto& [outcome, title, key] : {std::tuple(Outcome::Correct, tr("Correct"), Qt::Key_C),
                                            {Outcome::Wrong, tr("Wrong"), Qt::Key_X},
                                            {Outcome::Partly, tr("Partly right"), Qt::Key_P},
                                            {Outcome::Unanswerable, tr("Unanswerable"), Qt::Key_U}}) {
    auto* button = buttons_[outcome] = new OutcomeButton;
    auto* command = addCommand(scope, {.text = title, .key = modifiers | key}, [button] {
      if (button->isVisible()) button->click();
    });
    command->setAutoRepeat(false);  // a held key must not judge cases unseen
    button->setText(isLarge ? command->toolTip() : title);
    button->setToolTip(command->toolTip());
    button->setProperty("role", isLarge ? "" : "chip");
    button->setCheckable(true);
    button->setFocusPolicy(Qt::NoFocus);
    connect(button, &QPushButton::clicked, this, [this, outcome] { Q_EMIT chosen(outcome); });
    layout->addWidget(button, layout->count() / columns, layout->count() % columns);
  }
}

void VerdictButtons::setOutcome(Outcome outcome) {
  for (const auto& [each, button] : buttons_) button->setChecked(each == outcome);
}

}  // namespace radask::ui
