#pragma once

#include <QTest>

#include "inference/error.h"

namespace radask::test {

template <typename Work>
QString refusalMessage(Work work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was refused";
}

}  // namespace radask::test

/// Checks that `expression` throws an Error whose message holds `words`.
#define VERIFY_REFUSED(expression, words)                                                      \
  do {                                                                                         \
    const auto refusal = radask::test::refusalMessage([&] { static_cast<void>(expression); }); \
    QVERIFY2(refusal.contains(words), qPrintable(refusal));                                    \
  } while (false)
