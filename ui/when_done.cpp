#include "ui/when_done.h"

#include <QException>

namespace radask::ui {

QString causeOf(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const QUnhandledException& wrapper) {  // how Qt Concurrent passes on ours
    return causeOf(wrapper.exception());
  } catch (const std::exception& error) {
    return QString::fromUtf8(error.what());
  }
}

}  // namespace radask::ui
