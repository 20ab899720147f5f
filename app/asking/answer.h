#pragma once

#include <cstdint>
#include <vector>

#include <QDateTime>
#include <QStringList>

#include "app/imaging/rendering.h"

namespace radask {

struct Candidate {
  QString answer;  // as worded for the user
  QString label;   // as worded in the training data
  double confidence = 0;
  int index = 0;  // in the model's list of answers
};

struct Answer {
  std::int64_t id = 0;  // of its record in the workspace
  QDateTime askedAt;
  PictureName picture;
  QString question;
  QString model;
  std::vector<Candidate> candidates;  // best first
  QStringList warnings;
  QString modelHash;
  QString precision;
  QString pictureHash;        // names its copy in the workspace
  QString version;            // of radask
  QString withheld;           // why the model declines to answer; empty if it does not
  bool isCalibrated = false;  // the confidences are probabilities, and not mere scores
};

}  // namespace radask
