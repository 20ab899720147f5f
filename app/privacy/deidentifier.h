#pragma once

#include <QHash>

#include "app/privacy/privacy_store.h"
#include "app/privacy/pseudonyms.h"
#include "app/privacy/redactor.h"
#include "app/review/reviewed_case.h"

namespace radask {

/// Makes records fit to leave the workspace. Pictures are Screening's business.
class Deidentifier {
 public:
  Deidentifier(Workspace& workspace, Redactor redactor);

  /// Without its file's path and hash, with a pseudonym for its patient, and with its texts redacted.
  [[nodiscard]] Case operator()(Case subject);
  [[nodiscard]] ReviewedCase operator()(ReviewedCase reviewed);

  [[nodiscard]] const Redactor& redactor() const { return redactor_; }
  [[nodiscard]] const Pseudonyms& pseudonyms() const { return pseudonyms_; }

 private:
  void redact(QString& text);
  [[nodiscard]] QString noteOn(const Case& subject, const Opinion& opinion) const;

  PrivacyStore store_;
  Pseudonyms pseudonyms_;
  Redactor redactor_;
  QHash<QString, QString> redacted_;  // questions and answers recur
};

}  // namespace radask
