#pragma once

#include <QDialog>
#include <QFormLayout>

#include "ui/studies/in_workspace.h"
#include "ui/when_done.h"

class QLabel;
class QProgressBar;

namespace radask::ui {

/// Tells how far work is. It throws once the user has cancelled.
using TaskProgress = std::function<void(const QString& task, double fraction)>;

/// A form whose button starts work in the background. It closes when that succeeds, and otherwise shows why
/// not and keeps what was typed. It deletes itself.
class TaskDialog : public QDialog {
  Q_OBJECT

 public:
  /// `verb` labels the button.
  TaskDialog(QWidget* parent, QString workspaceFolder, const QString& title, const QString& verb);
  /// Stops the work at its next report of progress.
  ~TaskDialog() override;

  [[nodiscard]] QFormLayout& form() const { return *form_; }
  void report(const QString& cause);

  /// Runs `work(Workspace&, const TaskProgress&)` on another thread, and hands its result to `use`.
  template <typename Work, typename Use>
  void run(const Work& work, const Use& use) {
    const auto result = inWorkspace(workspaceFolder_, [work, progress = begin()](Workspace& workspace) {
      return work(workspace, progress);
    });
    whenDone(
        result, this,
        [this, use](const auto& value) {
          accept();
          use(value);
        },
        [this](const QString& cause) { report(cause); });
  }

 Q_SIGNALS:
  void submitted();

 private:
  struct Progress;

  TaskProgress begin();
  void setBusy(bool busy);

  QString workspaceFolder_;
  QFormLayout* form_;
  QLabel* task_;
  QProgressBar* bar_;
  QLabel* failure_;
  QPushButton* submit_;
  std::shared_ptr<Progress> progress_;
};

}  // namespace radask::ui
