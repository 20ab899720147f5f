#include "app/studies/index/search_text.h"

namespace radask::studies {

QString searchText(const QStringList& fields) {
  auto text = fields.join(' ').normalized(QString::NormalizationForm_KD).toCaseFolded();
  text.removeIf([](QChar letter) { return letter.category() == QChar::Mark_NonSpacing; });
  return text.replace('^', ' ').replace(',', ' ').simplified();
}

}  // namespace radask::studies
