#include "app/upkeep/forgetting/mentions.h"

#include "app/datasets/known_datasets.h"
#include "app/jobs/job_store.h"
#include "app/worded.h"
#include "app/workspace/workspace.h"

namespace radask::forgetting {
namespace {

bool namesTheirFiles(const QString& text, const Traces& traces) {
  static const QRegularExpression pathStart(R"((?<![^\s"'(])/)");
  static const QRegularExpression pathEnd(R"(["':,.\s]|\z)");
  constexpr int longestPath = 4096;
  for (const auto& start : pathStart.globalMatch(text)) {
    const auto rest = text.mid(start.capturedStart(), longestPath);
    for (const auto& end : pathEnd.globalMatch(rest)) {
      const auto path = rest.first(end.capturedStart());
      if (traces.files.contains(path) || traces.folders.contains(path)) return true;
      if (end.captured() == '"' || end.captured() == '\n') break;
    }
  }
  return false;
}

/// In either order, and perhaps with more. Not every device writes "Doe^John": some write "Doe, John" or
/// "John Q Doe".
QStringList familyAndGivenName(const QString& name) {
  static const QRegularExpression gap(R"([\s_^]+)");
  for (const QChar separator : {'^', ','}) {
    if (auto parts = name.split(separator, Qt::SkipEmptyParts); parts.size() > 1) return parts;
  }
  auto words = name.split(gap, Qt::SkipEmptyParts);
  if (words.size() > 2)
    words.removeIf([](const QString& word) { return word.size() < 3; });  // initials and particles
  return words.size() < 2 ? words : QStringList{words.first(), words.last()};
}

QStringList textsOf(const JobStore& jobs, const Job& job) {
  QStringList texts{job.title, job.request, job.reason, job.result};
  for (const auto& entry : jobs.log(job.id)) texts << entry.text << entry.record;
  const auto errors = jobs.folder(job.id).filePath("errors.txt");
  if (QFile file(errors); file.open(QFile::ReadOnly)) texts << file.readAll();
  return texts;
}

/// An unfinished run's checkpoint has learned from its data.
bool hasLearnedFromThem(Workspace& workspace, const Job& job, const Traces& traces) {
  return job.state != JobState::Done &&
         std::ranges::any_of(trainingFilesOf(workspace, job).keys(),
                             [&](const QString& file) { return traces.files.contains(file); });
}

}  // namespace

QRegularExpression mentionOf(const Traces& traces) {
  static const QRegularExpression distinctive(R"(\A(.{6,}|(?=.*\d)(?=.*\pL).{4,})\z)");
  QStringList forms{"(?!)"};
  for (const auto& id : traces.patientIds) {
    if (id.contains(distinctive)) forms << QRegularExpression::escape(id);
  }
  for (const auto& name : traces.names) {
    const auto parts = familyAndGivenName(name.section('=', 0, 0));
    if (parts.size() < 2) continue;
    forms << QRegularExpression::escape(name.trimmed());
    forms << worded(R"({0}[\W_]{{1,3}}{1}|{1}[\W_]{{1,3}}{0})",
                    QRegularExpression::escape(parts[0].trimmed()),
                    QRegularExpression::escape(parts[1].trimmed()));
  }
  return QRegularExpression(
      worded(R"((?<![\pL\d])(?<!\d\.)(?:{})(?![\pL\d]))", forms.join('|')),
      QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
}

std::vector<std::int64_t> jobsAbout(Workspace& workspace, const Traces& traces) {
  const JobStore jobs(workspace);
  const auto mention = mentionOf(traces);
  const auto tellsOfThem = [&](const QString& text) {
    return text.contains(mention) || namesTheirFiles(text, traces);
  };
  std::vector<std::int64_t> found;
  for (const auto& job : jobs.list()) {
    if (std::ranges::any_of(textsOf(jobs, job), tellsOfThem) || hasLearnedFromThem(workspace, job, traces))
      found.push_back(job.id);
  }
  return found;
}

void dropRecentDatasets(Workspace& workspace, const Traces& traces) {
  const auto mention = mentionOf(traces);
  auto paths = workspace.setting(recentDatasetsSetting).split('\n');
  if (paths.removeIf([&](const QString& path) {
        return path.contains(mention) || traces.folders.contains(QFileInfo(path).path());
      }) > 0)
    workspace.setSetting(recentDatasetsSetting, paths.join('\n') + '\n');
}

}  // namespace radask::forgetting
