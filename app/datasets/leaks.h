#pragma once

#include "app/datasets/picture_survey.h"
#include "app/datasets/trained_pictures.h"

namespace radask {

/// In sentences: the validation and test pictures that `learner` trains on, or has trained on.
QStringList pictureLeaks(const std::vector<Dataset>& datasets, const PictureSurvey& survey,
                         const TrainedPictures& trained, const QString& learner);

/// In sentences: how many patients of the validation and test splits also have training questions.
QStringList patientLeaks(const std::vector<Dataset>& datasets);

}  // namespace radask
