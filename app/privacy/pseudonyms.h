#pragma once

#include <QString>

namespace radask {

class Workspace;

/// Stand-ins that are the same in every export of a workspace, and that nobody can work out without its
/// secret key. They have no digits, so that none is ever taken for a date or an ID.
class Pseudonyms {
 public:
  explicit Pseudonyms(Workspace& workspace);

  static constexpr QLatin1StringView readerPrefix{"reader-"};

  /// HMAC-SHA-256.
  [[nodiscard]] QByteArray digest(const QString& text) const;
  /// Sixteen letters, to name a file by.
  [[nodiscard]] QString letters(const QString& text) const;
  /// For what patientKeyOf gives. Empty for an empty key.
  [[nodiscard]] QString patient(const QString& patientKey) const;
  [[nodiscard]] QString reader(const QString& name) const;
  /// radask's own are kept, but a table may have given any text.
  [[nodiscard]] QString verdictUid(const QString& uid) const;

 private:
  QByteArray key_;
};

}  // namespace radask
