#include "ui/widgets/path_field.h"

#include "ui/theme.h"
#include "ui/widgets/dialogs.h"

namespace radask::ui {

QLineEdit* pathField(const QString& title, QFileDialog::FileMode mode) {
  auto* field = new QLineEdit;
  QObject::connect(
      field->addAction(theme::icon("folder"), QLineEdit::TrailingPosition), &QAction::triggered, field, [=] {
        choosePaths(field, title, mode, [field](const QStringList& paths) { field->setText(paths.first()); });
      });
  return field;
}

}  // namespace radask::ui
