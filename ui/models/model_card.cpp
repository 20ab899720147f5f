#include "ui/models/model_card.h"

#include <QVBoxLayout>

#include "app/models/model_facts.h"
#include "ui/studies/in_workspace.h"
#include "ui/when_done.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

ModelCard::ModelCard(QString workspaceFolder) : workspaceFolder_(std::move(workspaceFolder)) {
  (new QVBoxLayout(this))->setContentsMargins({});
}

void ModelCard::setModel(const QString& name) {
  content_ = std::make_unique<QWidget>();
  layout()->addWidget(content_.get());
  auto* column = new QVBoxLayout(content_.get());
  column->setContentsMargins({});
  column->setSpacing(1);
  column->addWidget(plainLabel(name, "answer"));
  const auto show = [column](const std::vector<ModelFact>& facts) {
    for (const auto& fact : facts) {
      auto* text = plainLabel(fact.text);
      text->setTextInteractionFlags(Qt::TextSelectableByMouse);
      column->addSpacing(7);
      column->addWidget(plainLabel(fact.label, "caption"));
      column->addWidget(text);
    }
  };
  whenDone(inWorkspace(workspaceFolder_, [name](Workspace& workspace) { return factsOf(workspace, name); }),
           content_.get(), show,
           [column](const QString& cause) { column->addWidget(plainLabel(cause, "error")); });
}

}  // namespace radask::ui
