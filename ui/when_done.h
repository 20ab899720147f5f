#pragma once

#include <exception>
#include <functional>
#include <type_traits>
#include <utility>

#include <QFutureWatcher>

namespace radask::ui {

using FailureHandler = std::function<void(const QString& cause)>;

/// The message of an exception that reached a future.
QString causeOf(const std::exception_ptr& failure);

/// Hands a future's value, or the cause of its failure, to the GUI thread. Neither handler runs once `owner`
/// is gone: work that belongs to an image is owned by an object that goes with that image.
template <typename T>
void whenDone(const QFuture<T>& future, QObject* owner, std::type_identity_t<std::function<void(T)>> use,
              FailureHandler fail) {
  auto* watcher = new QFutureWatcher<T>(owner);
  QObject::connect(watcher, &QFutureWatcherBase::finished, owner,
                   [watcher, use = std::move(use), fail = std::move(fail)] {
                     watcher->setParent(nullptr);  // a handler may delete the owner
                     watcher->deleteLater();
                     try {
                       watcher->waitForFinished();  // returns at once, or rethrows
                     } catch (...) {
                       fail(causeOf(std::current_exception()));
                       return;
                     }
                     watcher->isCanceled() ? fail(QObject::tr("Cancelled.")) : use(watcher->result());
                   });
  watcher->setFuture(future);
}

}  // namespace radask::ui
