#include "ui/review/desk/review_desk.h"

#include <QBoxLayout>
#include <QShowEvent>
#include <QToolBar>

#include "app/review/meaning.h"
#include "ui/review/answer_field.h"
#include "ui/review/desk/box_layer.h"
#include "ui/review/desk/case_panel.h"
#include "ui/review/desk/case_view.h"
#include "ui/review/desk/details_form.h"
#include "ui/review/dialogs/own_question.h"
#include "ui/review/review_context.h"
#include "ui/viewer/hold_to_hide.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/error_banner.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

/// A blinded reader's own answer is offered as the right one, if the model's differs.
Opinion startingPoint(const ReviewSession& session) {
  const Case& subject = session.shownCase().subject;
  Opinion opinion = session.opinion();
  if (opinion.outcome == Outcome::Open && opinion.rightAnswer.isEmpty() &&
      meaningKey(plainly(subject, opinion.firstAnswer)) != meaningKey(subject.answer())) {
    opinion.rightAnswer = opinion.firstAnswer;
  }
  return opinion;
}

QList<QRectF> othersBoxes(const ReviewSession& session) {
  QList<QRectF> boxes;
  for (const Verdict* verdict : session.shownCase().current()) {
    if (session.showsOthers() &&
        verdict != session.shownCase().latest(session.reviewer(), session.walk().settles))
      boxes << verdict->opinion.boxes;
  }
  return boxes;
}

QString progressOf(const ReviewSession& session) {
  const Walk& walk = session.walk();
  const auto done = std::ranges::count_if(walk.cases, &QueuedCase::isDone);
  return joined({session.hasCase()
                     ? ReviewDesk::tr("Case %L1 of %L2").arg(session.position() + 1).arg(walk.size())
                     : QString(),
                 ReviewDesk::tr("%L1 done").arg(done)});
}

}  // namespace

ReviewDesk::ReviewDesk(ReviewContext& context)
    : context_(context),
      banner_(new ErrorBanner),
      view_(new CaseView(context)),
      panel_(new CasePanel(context.workspace(), *this)),
      progress_(plainLabel({}, "heading")) {
  progress_->setWordWrap(false);
  progress_->setMargin(6);
  auto* left = new QVBoxLayout;
  left->addWidget(banner_);
  left->addWidget(view_, 1);
  left->addWidget(commands_ = addCommands());
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addLayout(left, 1);
  layout->addWidget(panel_);
  setFocusProxy(view_);
  new HoldToHide(view_, [this](bool held) { view_->setOverlaysHidden(held); });

  connect(panel_, &CasePanel::judged, this, &ReviewDesk::judge);
  connect(panel_, &CasePanel::candidateChosen, this, &ReviewDesk::explain);
  connect(view_, &CaseView::explainingFailed, panel_, &CasePanel::setRemark);
  connect(&panel_->details(), &DetailsForm::corrected, this,
          [this] { judge(untouched_.outcome == Outcome::Partly ? Outcome::Partly : Outcome::Wrong); });
  connect(&panel_->firstAnswer(), &QLineEdit::returnPressed, this, [this] {
    Opinion opinion = draft();
    opinion.firstAnswer = panel_->firstAnswer().text().trimmed();
    if (session_->isBlind() && !opinion.firstAnswer.isEmpty()) session_->amend(opinion);
  });
  clear({});
}

QToolBar* ReviewDesk::addCommands() {
  auto* bar = new QToolBar;
  const auto add = [&](const Command& command, const std::function<void()>& run) {
    auto* action = addCommand(*this, command, [this, run] {
      if (session_ != nullptr) run();
    });
    bar->addAction(action);
    return action;
  };
  bar->addWidget(progress_);
  // The page keys work while an answer is being typed, too.
  add({.text = tr("Back"), .key = Qt::Key_Left}, [this] {
    step(-1);
  })->setShortcuts({Qt::Key_Left, Qt::Key_PageUp});
  add({.text = tr("Next"), .key = Qt::Key_Right}, [this] {
    step(1);
  })->setShortcuts({Qt::Key_Right, Qt::Key_PageDown});
  undo_ = add({.text = tr("Undo"), .key = QKeySequence::Undo}, [this] { session_->undo(); });
  bar->addSeparator();
  bar->addAction(addSwitch(*this, {.text = tr("Draw boxes"), .key = Qt::Key_B},
                           [this](bool on) { view_->boxes().setDrawing(on); }));
  add({.text = tr("Remove box"), .key = Qt::Key_Delete}, [this] { view_->boxes().removeLast(); });
  heatMap_ = addSwitch(*this, {.text = tr("Heat map"), .key = Qt::Key_M},
                       [this](bool on) { explain(on ? std::optional(0) : std::nullopt); });
  bar->addAction(heatMap_);
  bar->addSeparator();
  add({.text = tr("Own question…"), .key = Qt::Key_Q}, [this] {
    if (hasCase())
      askOwnQuestion(this, context_,
                     [subject = session_->shownCase().subject](Workspace& /*workspace*/) { return subject; });
  });
  add({.text = tr("Open the study"), .key = Qt::Key_O}, [this] {
    // The Read page lists the model's earlier answers.
    if (hasCase() && !session_->isBlind())
      Q_EMIT context_.pictureWanted(session_->shownCase().subject.picture);
  });
  addCommand(*this, {.text = tr("Leave the text, or reset the view"), .key = Qt::Key_Escape},
             [this] { view_->hasFocus() ? view_->reset() : view_->setFocus(); });
  return bar;
}

void ReviewDesk::begin(Walk walk, std::optional<int> position) {
  clear(tr("Opening…"));
  session_ = new ReviewSession(context_.workspace(), context_.reviewer(), std::move(walk));
  session_->setParent(this);
  connect(session_, &ReviewSession::shown, this, &ReviewDesk::display);
  connect(session_, &ReviewSession::failed, this, &ReviewDesk::report);
  session_->start(position);
}

void ReviewDesk::clear(const QString& notice) {
  keepDraft();
  if (auto* ending = std::exchange(session_, nullptr)) {
    // What it is saving may yet fail, and must then be told.
    disconnect(ending, &ReviewSession::shown, this, nullptr);
    connect(ending, &ReviewSession::shown, ending, &QObject::deleteLater);
    if (!ending->isBusy()) ending->deleteLater();
  }
  view_->explain({}, {});
  view_->setNotice(notice);
  panel_->hide();
  commands_->hide();
}

void ReviewDesk::report(const QString& cause) { banner_->report(cause); }

void ReviewDesk::display() {
  banner_->hide();
  commands_->show();
  progress_->setText(progressOf(*session_));
  undo_->setEnabled(session_->canUndo());
  const bool keepsFocus = isAncestorOf(window()->focusWidget());
  panel_->setVisible(hasCase());
  if (hasCase()) {
    const Opinion opinion = startingPoint(*session_);
    view_->setPicture(session_->picture());
    view_->boxes().setBoxes(session_->picture().keptSize, opinion.boxes, othersBoxes(*session_));
    panel_->display(*session_);
    panel_->details().setOpinion(opinion);
    untouched_ = draft();
  } else {
    view_->setNotice(
        tr("All done. Analysis shows where the model fails, and Freeze makes a data set to fine-tune on.\n"
           "The left arrow key steps back, and Ctrl+Z undoes."));
  }
  explain(heatMap_->isChecked() ? std::optional(0) : std::nullopt);
  if (keepsFocus) session_->isBlind() ? panel_->firstAnswer().setFocus() : view_->setFocus();
}

void ReviewDesk::explain(std::optional<int> candidate) {
  if (!hasCase() || session_->isBlind()) return view_->explain({}, {});
  heatMap_->setChecked(candidate.has_value());
  panel_->setExplained(candidate);
  view_->explain(session_->shownCase().subject, candidate);
}

Opinion ReviewDesk::draft() const {
  Opinion opinion = panel_->details().fill(session_->opinion());
  opinion.boxes = view_->boxes().boxes();
  return opinion;
}

std::optional<Opinion> ReviewDesk::changedDraft() const {
  return hasCase() && draft() != untouched_ ? std::optional(draft()) : std::nullopt;
}

void ReviewDesk::judge(Outcome outcome) {
  session_->judge(judged(session_->shownCase().subject, draft(), outcome));
}

void ReviewDesk::step(int cases) { session_->step(cases, changedDraft()); }

/// Details that were typed and not confirmed by a verdict's key are not thrown away.
void ReviewDesk::keepDraft() {
  if (const auto changed = changedDraft()) session_->amend(*changed);
}

/// The case may have been judged on the Read page meanwhile.
void ReviewDesk::showEvent(QShowEvent* event) {
  const bool holdsWhatIsUnsaved = (hasCase() && session_->isBlind()) || !banner_->isHidden();
  if (hasCase() && !event->spontaneous() && !holdsWhatIsUnsaved) step(0);
}

void ReviewDesk::hideEvent(QHideEvent* /*event*/) { keepDraft(); }

}  // namespace radask::ui
