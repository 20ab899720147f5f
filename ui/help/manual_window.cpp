#include "ui/help/manual_window.h"

#include <QRegularExpression>
#include <QTextBlock>
#include <QToolBar>

#include "app/models/resources.h"
#include "app/paths.h"
#include "ui/widgets/commands.h"

namespace radask::ui {
namespace {

/// Qt's Markdown reader gives headings no anchors. These are the ones that code hosts give them.
void anchorHeading(const QTextBlock& heading) {
  static const QRegularExpression punctuation(R"([^\w -])");
  QTextCharFormat format;
  format.setAnchor(true);
  format.setAnchorNames({heading.text().toLower().remove(punctuation).replace(' ', '-')});
  QTextCursor cursor(heading);
  cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
  cursor.mergeCharFormat(format);
  auto spacing = heading.blockFormat();
  spacing.setTopMargin(20);
  spacing.setBottomMargin(8);
  cursor.setBlockFormat(spacing);
}

void fitPicture(const QTextBlock& block) {
  QTextCursor cursor(block);
  cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
  auto format = cursor.charFormat().toImageFormat();
  format.setMaximumWidth(QTextLength(QTextLength::PercentageLength, 100));
  cursor.setCharFormat(format);
}

}  // namespace

ManualWindow::ManualWindow(QWidget* parent) : QTextBrowser(parent) {
  setWindowFlag(Qt::Window);
  setWindowTitle(tr("radask manual"));
  setAccessibleName(windowTitle());
  setOpenExternalLinks(true);

  auto* bar = new QToolBar(this);
  auto* back = addCommand(*this, {.text = tr("Back"), .key = QKeySequence::Back}, [this] { backward(); });
  connect(this, &QTextBrowser::backwardAvailable, back, &QAction::setEnabled);
  bar->addActions({back, addCommand(*this, {tr("Contents")}, [this] { home(); })});
  setViewportMargins(12, bar->sizeHint().height(), 12, 0);
  resize(900, 700);
  setSource(QUrl::fromLocalFile(fromPath(resourcePath("manual/README.md"))));
}

void ManualWindow::doSetSource(const QUrl& name, QTextDocument::ResourceType type) {
  QTextBrowser::doSetSource(name, type);
  for (auto block = document()->begin(); block.isValid(); block = block.next()) {
    if (block.blockFormat().headingLevel() > 0) anchorHeading(block);
    if (block.text().startsWith(QChar::ObjectReplacementCharacter)) fitPicture(block);
  }
  scrollToAnchor(name.fragment());
}

/// Qt would shrink a picture by dropping pixels, which makes a screenshot's text unreadable.
QVariant ManualWindow::loadResource(int type, const QUrl& name) {
  auto resource = QTextBrowser::loadResource(type, name);
  if (type != QTextDocument::ImageResource) return resource;
  constexpr int widest = 840;
  const auto picture = QImage::fromData(resource.toByteArray());
  return picture.scaledToWidth(std::min(widest, picture.width()), Qt::SmoothTransformation);
}

}  // namespace radask::ui
