#pragma once

#include <QCache>
#include <QtConcurrentRun>

#include "ui/when_done.h"

namespace radask::ui {

/// Makes values in the background, one at a time and the last asked for first: those are still in view.
template <typename Key, typename Value>
class OnDemand : public QObject {
 public:
  struct Made {
    Value value;
    QString failure;  // why there is no value
  };

  /// `make` runs on another thread, and may outlive this object. `ready` runs on this one.
  OnDemand(int capacity, std::function<Value(Key)> make, std::function<void(Key)> ready)
      : made_(capacity), make_(std::move(make)), ready_(std::move(ready)) {}

  /// Null until it is ready.
  const Made* find(const Key& key) {
    if (const auto* made = made_.object(key)) return made;
    if (key == making_) return nullptr;
    wanted_.removeOne(key);
    wanted_ << key;
    if (wanted_.size() > longestQueue) wanted_.removeFirst();
    if (!making_) makeNext();
    return nullptr;
  }

  /// Lets those that failed be tried again.
  void forgetFailures() {
    for (const Key& key : made_.keys()) {
      if (!made_.object(key)->failure.isEmpty()) made_.remove(key);
    }
  }

 private:
  /// More than fit on a screen. Older wishes have been scrolled away.
  static constexpr int longestQueue = 256;

  void makeNext() {
    making_ = wanted_.takeLast();
    const auto keep = [this, key = *making_](Made made) {
      made_.insert(key, new Made(std::move(made)));
      making_.reset();
      if (!wanted_.isEmpty()) makeNext();
      ready_(key);
    };
    whenDone(
        QtConcurrent::run(make_, *making_), this, [keep](Value value) { keep({std::move(value)}); },
        [keep](const QString& cause) { keep({.failure = cause}); });
  }

  QCache<Key, Made> made_;
  std::function<Value(Key)> make_;
  std::function<void(Key)> ready_;
  QList<Key> wanted_;
  std::optional<Key> making_;
};

}  // namespace radask::ui
