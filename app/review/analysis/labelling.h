#pragma once

#include "app/review/analysis/filter.h"
#include "app/review/meaning.h"
#include "app/review/question_kinds.h"
#include "app/review/reviewed_case.h"

namespace radask {

template <typename Value>
struct ByFacet : std::array<Value, facetNames.names.size()> {
  Value& operator[](Facet facet) { return this->at(static_cast<std::size_t>(facet)); }
  const Value& operator[](Facet facet) const { return this->at(static_cast<std::size_t>(facet)); }
};

/// Labels of a facet with one key are one group.
QString labelKey(Facet facet, const QString& label);

/// Tells which group of each facet a verdict is in. It remembers the wordings that it has met, since they
/// recur.
class Labeller {
 public:
  /// A label is empty where its facet does not apply.
  ByFacet<QString> labelsOf(const ReviewedCase& reviewed, const Verdict& verdict);

 private:
  /// A function of a text, worked out once for each text.
  struct Memo {
    QString operator()(const QString& text);

    std::function<QString(const QString&)> function;
    QHash<QString, QString> results;
  };

  QString matchOf(const Case& subject, const Opinion& opinion, const QString& rightAnswer);
  QString secondThoughtOf(const ByFacet<QString>& labels);

  Memo meaningKey_{meaningKey};
  Memo synonymKey_{synonymKey};
  Memo typeOf_{typeOf};
  Memo findingOf_{findingOf};
  Memo organIn_{organIn};
};

}  // namespace radask
