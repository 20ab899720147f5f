#pragma once

#include <vector>

#include <QHash>

#include "app/studies/library.h"

namespace radask::ui {

enum class Level { Patient, Study, Series };

/// Names a row across reloads.
using NodeKey = std::pair<Level, qint64>;

struct Caption {
  QString title;
  QString detail;
};

struct StudyNode {
  NodeKey key;
  int parent = 0;  // place in StudyTree::nodes
  int row = 0;     // among its siblings
  std::vector<int> children;
  Caption caption;
  Caption anonymous;  // for when names are hidden
  QString thumbnailFile;
};

/// The library as patients, their studies and their series, worded for the browser. Built off the GUI thread.
struct StudyTree {
  std::vector<StudyNode> nodes = std::vector<StudyNode>(1);  // the root comes first
  QHash<NodeKey, int> places;
  int studyCount = 0;
  QStringList modalities;  // of the whole library, whatever the filter
};

StudyTree readStudyTree(const StudyLibrary& library, const StudyFilter& filter);

}  // namespace radask::ui
