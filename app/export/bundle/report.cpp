#include "app/export/bundle/report.h"

#include <QImage>
#include <QPdfWriter>
#include <QSaveFile>
#include <QTextDocument>
#include <QUrl>

#include "app/review/analysis/agreement.h"
#include "app/review/analysis/analysis.h"
#include "app/worded.h"
#include "inference/error.h"

namespace radask::bundle {
namespace {

constexpr std::size_t mostGroups = 12;
constexpr int mostExamples = 12;
constexpr int barWidth = 130;

QString escaped(const QString& text, int longest = 300) {
  return (text.size() > longest ? text.left(longest) + "…" : text).toHtmlEscaped();
}

QString barRow(const Group& group) {
  const Tally& tally = group.tally;
  const int length = qRound(barWidth * tally.accuracy().value_or(0));
  const auto part = [](int width, const char* colour) {
    return width > 0 ? worded("<td width={} bgcolor={}></td>", width, colour) : QString();
  };
  return worded(
      "<tr><td width=38%>{}</td><td><table cellspacing=0 cellpadding=0><tr>{}{}</tr></table></td>"
      "<td align=right width=14%>{} of {}</td><td align=right width=25%>{}</td></tr>",
      escaped(group.label, 80), part(length, "#2f6fad"), part(barWidth - length, "#e4e9ef"), tally.right,
      tally.questions, tally.text());
}

QString chart(const QString& title, const std::vector<Group>& groups) {
  auto html = worded(
      "<table width=100% cellpadding=1 style='margin-top:10px'><thead><tr><td "
      "colspan=4><b>{}</b></td></tr></thead>",
      escaped(title));
  for (const auto& group : groups) html += barRow(group);
  return html + "</table>";
}

QString analysisHtml(const Ledger& ledger) {
  const auto analysis = analyse(ledger, {}, mostGroups);
  if (analysis.all.questions == 0) return "<p>No answer in this bundle has been judged right or wrong.</p>";
  std::vector<Group> overall{{"All", analysis.all}};
  if (analysis.random.questions > 0) overall.push_back({"Picked at random", analysis.random});
  auto html =
      "<p>" + escaped(analysis.caveat()) + " Brackets hold 95% intervals.</p>" + chart("Accuracy", overall);
  for (const auto& [kind, groups] : analysis.charts) html += chart(chartTitles(kind), groups);
  return html;
}

QString agreementHtml(const Ledger& ledger) {
  QString html;
  for (const auto& [first, second, verdicts, firstAnswers] : agreements(ledger)) {
    const auto kappa = verdicts.kappa();
    html += worded("<p>{} and {} gave the same verdict on {} of {} cases{}.</p>", escaped(first),
                   escaped(second), verdicts.agreed(), verdicts.cases(),
                   kappa ? worded(" (Cohen's kappa {:.2f})", *kappa) : QString());
  }
  return html.isEmpty() ? html : "<h2>Agreement</h2>" + html;
}

QString examplesHtml(const QDir& folder, const Contents& contents, QTextDocument& document) {
  std::vector<const ReviewedCase*> failures;
  for (const auto& reviewed : contents.cases) {
    const Verdict* standing = reviewed.standing();
    if (standing != nullptr && isFailure(standing->opinion.outcome) &&
        !reviewed.subject.picture.path.isEmpty())
      failures.push_back(&reviewed);
  }
  if (failures.empty()) return {};
  std::ranges::stable_sort(failures, std::greater(), [](const ReviewedCase* reviewed) {
    return reviewed->subject.candidates.empty() ? 0 : reviewed->subject.candidates.front().confidence;
  });
  QString html = "<h2 style='page-break-before:always'>The most confident failures</h2><table cellpadding=4>";
  for (const auto* reviewed : failures | std::views::take(mostExamples)) {
    const Case& subject = reviewed->subject;
    const Opinion& opinion = reviewed->standing()->opinion;
    const auto& overlay = contents.files[subject.id - 1].overlay;
    const auto file = overlay.isEmpty() ? subject.picture.path : overlay;
    const auto image =
        QImage(folder.filePath(file)).scaled(480, 480, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    document.addResource(QTextDocument::ImageResource, QUrl(file), image);
    QStringList lines{worded("<b>Case {}. {}</b>", subject.id, escaped(subject.question))};
    for (const auto& [label, text] : {std::pair("Model", subject.answer()),
                                      {"Verdict", outcomeNames(opinion.outcome)},
                                      {"Right answer", rightAnswerOf(subject, opinion)},
                                      {"Cause", opinion.cause},
                                      {"Note", opinion.note}}) {
      if (!text.isEmpty()) lines << worded("{}: {}", label, escaped(text));
    }
    html += worded("<tr><td><img src='{}' width={} height={}></td><td>{}</td></tr>", file,
                   image.width() * 2 / 7, image.height() * 2 / 7, lines.join("<br>"));
  }
  return html + "</table>";
}

}  // namespace

void writeReport(const QDir& folder, const Contents& contents, const QString& methods) {
  const auto ledger = Ledger::of(contents.cases);
  QTextDocument document;
  document.setDefaultFont(QFont("DejaVu Sans", 8));
  document.setHtml(
      "<h1>radask research report</h1><p>Research use only. Not for diagnosis.</p><h2>Methods</h2><p>" +
      methods.toHtmlEscaped() + "</p><h2>Failure analysis</h2>" + analysisHtml(ledger) +
      agreementHtml(ledger) + examplesHtml(folder, contents, document));

  QSaveFile file(folder.filePath("report.pdf"));
  if (file.open(QFile::WriteOnly)) {
    QPdfWriter writer(&file);
    writer.setTitle("radask research report");
    writer.setCreator("radask " RADASK_VERSION);
    writer.setPageSize(QPageSize(QPageSize::A4));
    writer.setPageMargins({});  // the document then sets its own, and numbers the pages
    document.print(&writer);
  }
  if (!file.commit()) throw Error("Cannot write {}: {}.", file.fileName(), file.errorString());
}

}  // namespace radask::bundle
