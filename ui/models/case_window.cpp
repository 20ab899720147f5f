#include "ui/models/case_window.h"

#include <QCoreApplication>
#include <QGridLayout>
#include <QPushButton>

#include "app/evaluation/case_explainer.h"
#include "ui/asking/candidate_button.h"
#include "ui/studies/in_workspace.h"
#include "ui/when_done.h"
#include "ui/widgets/picture_image.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

constexpr int pictureSide = 440;

/// A loaded model belongs to one thread. The pool outlives the windows, so that closing one never waits.
QThreadPool* modelsThread() {
  static auto* pool = [] {
    auto* made = new QThreadPool(QCoreApplication::instance());
    made->setMaxThreadCount(1);
    made->setExpiryTimeout(-1);
    return made;
  }();
  return pool;
}

struct Shown {
  QString confidence;
  QImage withMap;
};

QString confidenceOf(const Answer& answer) {
  return joined({confidenceText(answer.candidates.front().confidence, answer.isCalibrated),
                 answer.withheld.isEmpty() ? QString() : CaseWindow::tr("would be withheld")});
}

}  // namespace

struct CaseWindow::Models {
  std::optional<CaseExplainer> explainer;
};

CaseWindow::CaseWindow(QWidget* parent, Source source, int first)
    : QDialog(parent),
      source_(std::move(source)),
      models_(std::make_shared<Models>()),
      question_(plainLabel({}, "answer")),
      details_(plainLabel()) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(tr("Both answers"));
  auto* layout = new QGridLayout(this);
  layout->addWidget(question_, 0, 0, 1, 2);
  layout->addWidget(details_, 1, 0, 1, 2);
  for (const int column : {0, 1}) {
    auto& side = sides_[column];
    side = {plainLabel({}, "heading"), plainLabel({}, "muted")};
    side.picture->setFixedSize(pictureSide, pictureSide);
    side.picture->setAlignment(Qt::AlignCenter);
    side.picture->setObjectName("casePicture");
    layout->addWidget(side.picture, 2, column);
    layout->addWidget(side.answer, 3, column, Qt::AlignTop);

    auto* step = new QPushButton(column == 0 ? tr("Previous") : tr("Next"));
    step->setShortcut(column == 0 ? Qt::Key_Left : Qt::Key_Right);
    step->setFocusPolicy(Qt::NoFocus);
    step->setEnabled(source_.cases.size() > 1);
    connect(step, &QPushButton::clicked, this, [this, column] { goTo(place_ + (column == 0 ? -1 : 1)); });
    layout->addWidget(step, 4, column, column == 0 ? Qt::AlignRight : Qt::AlignLeft);
  }
  goTo(first);
}

CaseWindow::~CaseWindow() {
  explaining_.cancel();
  modelsThread()->start([models = std::move(models_)] { models->explainer.reset(); });
}

void CaseWindow::goTo(int place) {
  const auto count = static_cast<int>(source_.cases.size());
  place_ = (place + count) % count;
  const auto& change = source_.comparison->changed[source_.cases[place_]];
  question_->setText(change.question);
  details_->setText(joined({tr("Right answer: %1").arg(change.expected),
                            change.heldOut ? tr("held out") : tr("not held out"),
                            tr("%1 of %2").arg(place_ + 1).arg(count)}));
  for (const int side : {0, 1}) {
    const auto outcome = change.fixed == (side == 1) ? tr("correct") : tr("wrong");
    sides_[side].answer->setText(
        joined({source_.comparison->models[side].name + ": " + change.answers[side], outcome}));
    sides_[side].picture->setText(tr("Computing the map…"));
  }

  const auto explain = [models = models_, source = source_, change,
                        side = qRound(pictureSide * devicePixelRatio())] {
    if (!models->explainer) {
      Workspace workspace(source.workspaceFolder);
      models->explainer.emplace(workspace, *source.comparison, source.runtime);
    }
    std::vector<Shown> shown;
    for (const auto& [answer, withMap] : models->explainer->explain(change))
      shown.push_back(
          {confidenceOf(answer), squareImage(withMap).scaledToWidth(side, Qt::SmoothTransformation)});
    return shown;
  };
  const auto show = [this](std::vector<Shown> shown) {
    for (const int side : {0, 1}) {
      shown[side].withMap.setDevicePixelRatio(devicePixelRatio());
      sides_[side].picture->setPixmap(QPixmap::fromImage(shown[side].withMap));
      sides_[side].answer->setText(joined({sides_[side].answer->text(), shown[side].confidence}));
    }
  };
  waiting_ = std::make_unique<QObject>();
  explaining_.cancel();
  const auto future = QtConcurrent::run(modelsThread(), explain);
  explaining_ = QFuture<void>(future);
  whenDone(future, waiting_.get(), show, [this](const QString& cause) {
    for (const auto& side : sides_) side.picture->setText(cause);
  });
}

}  // namespace radask::ui
