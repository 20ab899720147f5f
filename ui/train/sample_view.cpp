#include "ui/train/sample_view.h"

#include <QGridLayout>
#include <QLabel>

#include "ui/theme.h"
#include "ui/widgets/picture_image.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

constexpr int pictureSide = 104;
constexpr int captionColumn = 3;

QLabel* pictureLabel(const Picture& picture, const QString& name) {
  auto* label = new QLabel;
  const auto scale = label->devicePixelRatio();
  auto image = squareImage(picture).scaledToWidth(qRound(pictureSide * scale), Qt::SmoothTransformation);
  image.setDevicePixelRatio(scale);
  label->setPixmap(QPixmap::fromImage(image));
  label->setAccessibleName(name);
  return label;
}

/// A masked word is underlined, and a wrong guess follows it in brackets.
QLabel* captionLabel(const std::vector<SampleToken>& tokens) {
  const auto escaped = [](const std::string& text) { return QString::fromStdString(text).toHtmlEscaped(); };
  QString html;
  for (const auto& [text, guess] : tokens) {
    if (guess.empty()) {
      html += escaped(text);
      continue;
    }
    const auto colour = guess == text ? theme::measurement : theme::warning;
    html += QString("%1<span style='color:%2'><u>%3</u>%4</span>")
                .arg(text.starts_with(' ') ? " " : "", colour.name(), escaped(text).trimmed(),
                     guess == text ? QString() : " [" + escaped(guess).trimmed() + ']');
  }
  auto* label = new QLabel(html);
  label->setObjectName("maskedCaption");
  label->setTextFormat(Qt::RichText);
  label->setWordWrap(true);
  return label;
}

}  // namespace

SampleView::SampleView() : grid_(new QGridLayout(this)) {
  grid_->setContentsMargins({});
  grid_->setColumnStretch(captionColumn, 1);
  grid_->setAlignment(Qt::AlignTop);
}

void SampleView::setSamples(const std::vector<MaskedSample>& samples) {
  qDeleteAll(findChildren<QLabel*>());
  const std::array titles{tr("Held out"), tr("Masked"), tr("Restored")};
  for (int row = 1; const auto& sample : samples) {
    for (int column = 0; const auto* picture : {&sample.original, &sample.masked, &sample.restored}) {
      if (picture->pixels.empty()) break;
      if (row == 1) grid_->addWidget(plainLabel(titles.at(column), "caption"), 0, column);
      grid_->addWidget(pictureLabel(*picture, titles.at(column)), row, column, Qt::AlignTop);
      ++column;
    }
    grid_->addWidget(captionLabel(sample.tokens), row++, captionColumn);
  }
  if (!samples.empty())
    grid_->addWidget(plainLabel(tr("Masked words [wrong guesses]"), "caption"), 0, captionColumn);
}

}  // namespace radask::ui
