#pragma once

#include <memory>

#include <QPointer>
#include <QThreadPool>
#include <QWidget>

#include "app/review/reviewed_case.h"

class QLabel;

namespace radask::ui {

class AnswerField;
class Conversation;
class ReviewContext;
class VerdictButtons;

/// Takes a verdict on the answer that is chosen on the Read page.
class VerdictBar : public QWidget {
  Q_OBJECT

 public:
  /// Its keys work anywhere on `page`.
  VerdictBar(ReviewContext& context, QWidget& page);

  /// Null while no image is open.
  void follow(Conversation* conversation);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  using Change = std::function<Opinion(const Case&, Opinion)>;

  QLayout* headingRow(QWidget& page);
  QWidget* correctionRow();
  void reload();
  void save(const Change& change, bool canBeUndone = true);
  void undo();
  void display(const ReviewedCase& reviewed);
  void report(const QString& cause);
  void writeOwnQuestion();

  ReviewContext& context_;
  QPointer<Conversation> conversation_;
  std::optional<Answer> answer_;
  QString reviewer_;  // whose opinions `earlier_` holds
  qint64 caseId_ = 0;
  int changes_ = 0;
  std::optional<QString> savedRightAnswer_;  // or on its way; none if saving it failed
  std::vector<Opinion> earlier_;             // what this answer's verdict was before each change
  std::unique_ptr<QObject> waiting_;         // owns the replies about this answer
  QThreadPool writer_;                       // keeps changes in order
  VerdictButtons* buttons_;
  AnswerField* rightAnswer_;
  QLabel* heading_;
  QLabel* failure_;
  QWidget* correction_ = nullptr;
  QAction* undo_ = nullptr;
};

}  // namespace radask::ui
