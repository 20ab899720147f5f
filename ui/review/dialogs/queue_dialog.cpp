#include "ui/review/dialogs/queue_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QToolButton>

#include "app/datasets/frozen_sets.h"
#include "app/models/model_store.h"
#include "ui/review/review_context.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/dialogs.h"

namespace radask::ui {
namespace {

template <typename Enum>
void addChoice(QComboBox* box, const QString& text, Enum value) {
  box->addItem(text, static_cast<int>(value));
}

template <typename Enum>
Enum choiceOf(const QComboBox* box) {
  return static_cast<Enum>(box->currentData().toInt());
}

}  // namespace

QueueDialog::QueueDialog(QWidget* parent, ReviewContext& context, const QString& name,
                         std::vector<PictureRequest> pictures)
    : TaskDialog(parent, context.workspace(), tr("New queue"), tr("Make queue")),
      runtime_(context.runtime()),
      pictures_(std::move(pictures)),
      source_(new QComboBox),
      questions_(new QPlainTextEdit),
      studies_(new QLineEdit),
      dataset_(new QComboBox),
      datasetRow_(new QWidget),
      split_(new QComboBox),
      model_(new QComboBox),
      order_(new QComboBox),
      otherModel_(new QComboBox),
      cases_(new QSpinBox),
      blinded_(new QCheckBox(tr("Blinded: answer before seeing the model's answer"))),
      name_(new QLineEdit(name)) {
  addSourceRows();
  addOrderRows();
  name_->setPlaceholderText(tr("Optional"));
  form().addRow(tr("Name"), name_);
  for (const auto* box : {source_, order_})
    connect(box, &QComboBox::currentIndexChanged, this, &QueueDialog::showRowsThatApply);
  showRowsThatApply();
  loadChoices(context.workspace());
  connect(this, &TaskDialog::submitted, this, [this] {
    run([chosen = plan()](Workspace& workspace,
                          const TaskProgress& progress) { return makeQueue(workspace, chosen, progress); },
        [this](const MadeQueue& queue) { Q_EMIT made(queue); });
  });
}

void QueueDialog::addSourceRows() {
  if (pictures_.empty()) {
    addChoice(source_, tr("The questions asked so far"), Source::Asked);
    addChoice(source_, tr("Questions to ask of many studies"), Source::Studies);
    addChoice(source_, tr("A data set"), Source::Dataset);
  } else {
    addChoice(source_, tr("Questions to ask of %1 pictures").arg(pictures_.size()), Source::Pictures);
    questions_->setFocus();
  }
  questions_->setPlaceholderText(tr("One a line"));
  questions_->setTabChangesFocus(true);
  questions_->setFixedHeight(80);
  studies_->setPlaceholderText(tr("Words to search for, or all. Each series gives its middle slice."));
  dataset_->setEditable(true);
  dataset_->lineEdit()->setPlaceholderText(tr("A folder, a table or a frozen set"));
  auto* row = new QHBoxLayout(datasetRow_);
  row->setContentsMargins({});
  row->addWidget(dataset_, 1);
  for (const auto& [text, mode] :
       {std::pair(tr("Folder…"), QFileDialog::Directory), {tr("Table…"), QFileDialog::ExistingFile}}) {
    row->addWidget(commandButton(addCommand(*this, {text}, [this, mode] {
      choosePaths(this, tr("Choose a data set"), mode,
                  [this](const QStringList& paths) { dataset_->setEditText(paths.front()); });
    })));
  }
  for (const Split split : {Split::Validation, Split::Test, Split::Training})
    addChoice(split_, nameOf(split), split);
  form().addRow(tr("From"), source_);
  form().addRow(tr("Questions"), questions_);
  form().addRow(tr("Studies"), studies_);
  form().addRow(tr("Data set"), datasetRow_);
  form().addRow(tr("Split"), split_);
  form().addRow(tr("Model"), model_);
}

void QueueDialog::addOrderRows() {
  if (!pictures_.empty()) addChoice(order_, tr("As listed"), Picking::Listed);
  addChoice(order_, tr("Least confident first"), Picking::LeastConfident);
  addChoice(order_, tr("Two models' disagreements first"), Picking::Disagreement);
  // Chosen pictures are no fair sample, in whatever order.
  if (pictures_.empty())
    addChoice(order_, tr("At random, which alone gives an unbiased accuracy"), Picking::Random);
  cases_->setRange(1, 1'000'000);
  cases_->setValue(QueuePlan().mostCases);
  cases_->setSuffix(tr(" cases"));
  form().addRow(tr("Order"), order_);
  form().addRow(tr("Other model"), otherModel_);
  form().addRow(tr("At most"), cases_);
  form().addRow(QString(), blinded_);
}

void QueueDialog::loadChoices(const QString& workspaceFolder) {
  const auto read = [](Workspace& workspace) {
    return std::pair(ModelStore(workspace).list(), FrozenSets(workspace).list());
  };
  const auto offer = [this](const auto& choices) {
    for (const ModelEntry& model : choices.first) {
      model_->addItem(model.name);
      otherModel_->addItem(model.name);
      (model.active ? model_ : otherModel_)->setCurrentText(model.name);
    }
    const QString typed = dataset_->currentText();
    for (const FrozenSetEntry& set : choices.second) dataset_->addItem(set.name);
    dataset_->setEditText(typed);
  };
  whenDone(inWorkspace(workspaceFolder, read), this, offer, [this](const QString& cause) { report(cause); });
}

void QueueDialog::showRowsThatApply() {
  const auto chosen = choiceOf<Source>(source_);
  form().setRowVisible(questions_, chosen == Source::Studies || chosen == Source::Pictures);
  form().setRowVisible(studies_, chosen == Source::Studies);
  form().setRowVisible(datasetRow_, chosen == Source::Dataset);
  form().setRowVisible(split_, chosen == Source::Dataset);
  form().setRowVisible(model_, chosen != Source::Asked);
  form().setRowVisible(otherModel_, choiceOf<Picking>(order_) == Picking::Disagreement);
}

QueueSource QueueDialog::source() const {
  QStringList questions;
  for (const auto& line : questions_->toPlainText().split('\n')) questions << line.trimmed();
  questions.removeAll(QString());
  switch (choiceOf<Source>(source_)) {
    case Source::Studies:
      return QuestionsOnStudies{questions, {studies_->text()}};
    case Source::Pictures:
      return QuestionsOnPictures{questions, pictures_};
    case Source::Dataset:
      return DatasetSplit{dataset_->currentText(), choiceOf<Split>(split_)};
    case Source::Asked:
      break;
  }
  return AskedQuestions();
}

QueuePlan QueueDialog::plan() const {
  return {.name = name_->text().trimmed(),
          .source = source(),
          .order = choiceOf<Picking>(order_),
          .mostCases = cases_->value(),
          .isBlinded = blinded_->isChecked(),
          .model = model_->currentText(),
          .otherModel = otherModel_->currentText(),
          .runtime = runtime_};
}

}  // namespace radask::ui
