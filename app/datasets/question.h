#pragma once

#include <span>
#include <vector>

#include <QStringList>

#include "app/datasets/picking.h"
#include "app/imaging/rendering.h"
#include "inference/weights/model_folder.h"
#include "training/training_set.h"

namespace radask {

/// A picture as a table or the command line names it.
struct PictureRequest {
  QString path;
  QString frame;                     // empty: the first
  QString window;                    // empty: as the file says
  std::optional<SideLayout> layout;  // for a kept picture, whose file no longer says

  [[nodiscard]] int frameNumber() const;
  [[nodiscard]] std::optional<Window> chosenWindow() const;
  [[nodiscard]] Rendering render() const;
  bool operator<(const PictureRequest& other) const;
};

struct Question {
  PictureRequest picture;
  QString text;
  QStringList answers;  // each counts as right; of a picture alone, they are the labels that apply
  Sides sides = Sides::Patient;
  bool closed = false;
  QString category;
  int line = 0;     // in its table, for messages
  QString patient;  // empty if unknown, as are the next two
  QString modality;
  QString organ;
  Picking picking = Picking::Whole;
  std::vector<Box> boxes;  // around what it is about
};

/// The questions' indices, gathered by picture in order of first appearance, so that each is decoded once.
std::vector<std::vector<std::size_t>> groupByPicture(std::span<const Question> questions);

}  // namespace radask
