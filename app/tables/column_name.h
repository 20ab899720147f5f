#pragma once

#include <QString>

namespace radask::tables {

/// "Right answer", "RIGHT-ANSWER" and "rightAnswer" are all "right_answer".
QString columnName(QString heading);

}  // namespace radask::tables
