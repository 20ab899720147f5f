#include "tests/ui/support/phantom.h"

#include <algorithm>

#include <QDir>

namespace radask::test {

QString writePhantom(const QString& folder, const Attributes& changes) {
  constexpr std::size_t columns = 40;
  constexpr std::size_t rows = 20;
  constexpr int storedZero = 1000;
  QDir().mkpath(folder);
  for (int number = 0; number < 12; ++number) {
    auto slice = ctSlice(3 * number, {{"Rows", QByteArray::number(rows)},
                                      {"Columns", QByteArray::number(columns)},
                                      {"PixelSpacing", "2|0.5"},
                                      {"RescaleSlope", "1"},
                                      {"RescaleIntercept", QByteArray::number(-storedZero)},
                                      {"WindowWidth", "400"},
                                      {"WindowCenter", "40"},
                                      {"SeriesNumber", "1"},
                                      {"SeriesDescription", "Phantom"}});
    slice.attributes.insert(changes);
    slice.samples.assign(rows * columns, storedZero + (number == 8 ? 70 : 5 * number));
    for (std::size_t row = 2; row <= 5; ++row)
      std::fill_n(&slice.samples[row * columns + 4], 8, storedZero + 1000);
    slice.write(QString("%1/%2.dcm").arg(folder).arg(number));
  }
  return folder;
}

}  // namespace radask::test
