#pragma once

#include "app/datasets/dataset.h"

// A data set of classes is a Dataset whose answers are labels. Its questions are the pictures' texts, or all
// labellingQuestion where there are none.

namespace radask {

inline constexpr auto labellingQuestion = "Which labels apply?";

/// The folder of CheXpert, RSNA Pneumonia or MELINDA as published, a folder with one folder for each class,
/// or a table with the columns image and label. A data set of questions is read as usual.
Dataset readClasses(Workspace& workspace, const QString& nameOrPath);

/// A picture to which these `labels` apply. Without any, noLabel does.
Question labelled(const QString& image, const QStringList& labels, const QString& patient);

}  // namespace radask
