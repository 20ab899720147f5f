#pragma once

#include <optional>
#include <stop_token>

#include "app/pacs/pacs_server.h"
#include "app/pacs/study_query.h"

namespace radask {

/// A study as a PACS describes it. What it does not say is empty.
struct FoundStudy {
  QString uid;
  QString patientName;  // as DICOM spells it
  QString patientId;
  QDate birthDate;
  QDate date;
  QString description;
  QString accessionNumber;
  QStringList modalities;
  std::optional<int> objects;
};

struct FoundStudies {
  std::vector<FoundStudy> studies;  // newest first
  bool hasMore = false;             // than the query's limit
};

/// Throws unless the server answers a C-ECHO.
void echo(const PacsServer& server, const std::stop_token& stop = {});

FoundStudies findStudies(const PacsServer& server, const StudyQuery& query, const std::stop_token& stop = {});

}  // namespace radask
