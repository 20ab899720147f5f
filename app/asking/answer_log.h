#pragma once

#include "app/asking/answer.h"

namespace radask {

class Workspace;

/// The workspace's record of every answer and of the picture behind it.
class AnswerLog {
 public:
  explicit AnswerLog(Workspace& workspace) : workspace_(workspace) {}

  [[nodiscard]] static QString hashOf(const Picture& picture);
  /// Stores the picture unless it is there already, and returns its hash.
  QString keep(const Picture& picture);
  [[nodiscard]] QString picturePath(const QString& hash) const;

  /// Returns the record's id. The answer's picture must have been kept.
  std::int64_t record(const Answer& answer);
  [[nodiscard]] Answer find(std::int64_t id) const;
  /// Oldest first: all answers, or those about the file with this hash.
  [[nodiscard]] std::vector<Answer> answers(const QString& fileHash = {}) const;

 private:
  Workspace& workspace_;
};

}  // namespace radask
