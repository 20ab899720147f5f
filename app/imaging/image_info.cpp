#include "app/imaging/image_info.h"

namespace radask {

QString readableName(const QString& dicomName) {
  const auto name = dicomName.section('=', 0, 0, QString::SectionSkipEmpty);
  const auto family = name.section('^', 0, 0).trimmed();
  const auto rest = name.section('^', 1).replace('^', ' ').simplified();
  return family.isEmpty() || rest.isEmpty() ? family + rest : family + ", " + rest;
}

}  // namespace radask
