#pragma once

#include <QWidget>

namespace radask {
class SearchService;
}

namespace radask::ui {

class JobMonitor;

/// What the index holds, in a sentence; or why it cannot be searched, and what to do about it.
QString describeIndex(const SearchService& service, const JobMonitor& jobs);

/// That sentence, and buttons that start indexing.
class IndexControls : public QWidget {
  Q_OBJECT

 public:
  IndexControls(SearchService& service, JobMonitor& jobs);

 Q_SIGNALS:
  void failed(const QString& cause);

 private:
  void index(const QStringList& sources);

  SearchService& service_;
  JobMonitor& jobs_;
};

}  // namespace radask::ui
