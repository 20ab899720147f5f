#pragma once

#include <QTemporaryDir>

#include "app/pacs/network/association.h"

namespace radask {
class Workspace;
}

namespace radask::pacs {

/// Takes the objects of one study, byte for byte as they are sent. A file appears in the workspace whole or
/// not at all, and objects of any other study are refused.
class Inbox {
 public:
  Inbox(const Workspace& workspace, QString studyUid);

  /// Receives the object that a C-STORE request announces, and answers it.
  void take(Association& association, const Message& request);

  [[nodiscard]] const QStringList& images() const { return images_; }
  /// Such as reports and presentation states. They are not kept.
  [[nodiscard]] int withoutPicture() const { return withoutPicture_; }
  [[nodiscard]] int arrived() const { return static_cast<int>(images_.size()) + withoutPicture_; }
  /// Why the last object was refused; empty if none was.
  [[nodiscard]] const QString& refusal() const { return refusal_; }

 private:
  void receive(Association& association, const Message& request) const;
  /// Returns the status for the sender.
  DIC_US file();
  DIC_US refuse(DIC_US status, const QString& why);

  QString studyUid_;
  QDir retrieved_;
  QTemporaryDir scratch_;
  QString partial_;
  QStringList images_;
  int withoutPicture_ = 0;
  QString refusal_;
};

}  // namespace radask::pacs
