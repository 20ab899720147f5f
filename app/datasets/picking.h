#pragma once

#include "app/enum_names.h"

namespace radask {

/// How a question came to be reviewed, or to be in a data set.
enum class Picking {
  Whole,  // with all the others of a data set or table
  Random,
  LeastConfident,
  Disagreement,  // between two models
  Listed,        // in the order of a list, such as a search's results
  ByHand,
  ByVerdict,  // kept by a filter that looks at the verdict, such as "failures only"
  Written     // a user wrote both question and answer
};

inline constexpr EnumNames<Picking, 8> pickingNames{
    {"whole", "random", "least confident", "disagreement", "listed", "by hand", "by verdict", "written"}};

/// Whether accuracy on questions picked so is a fair estimate of accuracy on all.
constexpr bool isUnbiased(Picking picking) { return picking == Picking::Whole || picking == Picking::Random; }

}  // namespace radask
