#pragma once

#include "app/search/search_service.h"

namespace radask::ui {

/// One search at a time: a new one ends the last, whose late results are dropped.
class LiveSearch : public QObject {
  Q_OBJECT

 public:
  LiveSearch(SearchService& service, QObject* parent) : QObject(parent), service_(service) {}

  void start(const SearchRequest& request);
  void stop();

 Q_SIGNALS:
  /// Once for each stage.
  void found(const radask::SearchResults& results);
  void failed(const QString& cause);

 private:
  SearchService& service_;
  QFuture<SearchResults> running_;
  std::unique_ptr<QObject> listener_;
};

}  // namespace radask::ui
