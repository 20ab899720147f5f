#pragma once

#include <vector>

#include <QStringList>

namespace radask {

class Workspace;

struct ConfirmedAnswer {
  QString question;
  QString answer;  // in words that cannot mislead about the side
};

/// The right answers that reviewers agree on for a frame of a file, under any window. Each question comes
/// once.
std::vector<ConfirmedAnswer> confirmedAnswers(Workspace& workspace, const QString& fileHash, int frame = 1);

/// What a typed answer is completed from: those typed before, then the active model's.
QStringList answersToOffer(Workspace& workspace);

}  // namespace radask
