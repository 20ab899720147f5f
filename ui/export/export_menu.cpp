#include "ui/export/export_menu.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMainWindow>
#include <QStatusBar>

#include "app/asking/answer_log.h"
#include "app/export/dicom/secondary_capture.h"
#include "app/export/figure/case_figures.h"
#include "ui/asking/conversation.h"
#include "ui/export/bundle_dialog.h"
#include "ui/export/screening_dialog.h"
#include "ui/export/view_figure.h"
#include "ui/review/review_context.h"
#include "ui/studies/change_workspace.h"
#include "ui/viewer/viewport.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/dialogs.h"

namespace radask::ui {

ExportMenu::ExportMenu(QMainWindow& window, QWidget& readPage, ReviewContext& context)
    : QMenu(tr("Export"), &window), window_(window), readPage_(readPage), context_(context) {
  const auto saveForPrint = [](Workspace& workspace, const Figure& figure, const QString& path) {
    saveFigure(draw(deidentified(workspace, figure), Medium::Print), path);
  };
  addActions(
      {addCommand(readPage,
                  {.text = tr("Copy the view as a figure"), .key = Qt::CTRL | Qt::SHIFT | Qt::Key_C},
                  [this] { copy(); }),
       addCommand(readPage, {.text = tr("Save the view as a figure…"), .key = QKeySequence::Save},
                  [=, this] {
                    save(Identity::Removed, tr("Save a figure as .png, .tif or .jpg"), "figure.png",
                         saveForPrint);
                  }),
       addCommand(readPage, {.text = tr("Save as DICOM…")}, [this] { saveAsDicom(Identity::Removed); }),
       addCommand(readPage, {.text = tr("Save as DICOM with the patient's identity…")}, [this] {
         confirm(&window_,
                 tr("The file will hold the patient's name, ID and study, so that a PACS files it with that "
                    "study. "
                    "Nothing is masked or removed."),
                 tr("Keep the identity"), [this] { saveAsDicom(Identity::Kept); });
       })});
  addSeparator();
  addAction(addCommand(window, {.text = tr("Research bundle…"), .key = Qt::CTRL | Qt::SHIFT | Qt::Key_E},
                       [this] { (new BundleDialog(&window_, context_, {}))->open(); }));
}

void ExportMenu::follow(Conversation* conversation) { conversation_ = conversation; }

void ExportMenu::withFigure(Identity identity, const std::function<void(const Figure&)>& use) {
  if (!readPage_.isVisible() || !conversation_ || !conversation_->viewport().view().state().slice)
    return fail(tr("A figure is made of the Read page's view. Open an image there first."));
  const auto screen = [makeFigure = figureOfView(*conversation_)](Workspace& workspace) {
    const Figure figure = makeFigure();
    return std::pair(figure,
                     Screening(workspace).screen(figure.subject.picture, AnswerLog::hashOf(figure.picture)));
  };
  const auto goOn = [=, this](const std::pair<Figure, ScreenedPicture>& screened) {
    const auto& [figure, picture] = screened;
    if (identity == Identity::Kept || !picture.isHeld()) return use(figure);
    auto* dialog = new ScreeningDialog(&window_, context_.workspace(), {picture}, figure.picture);
    connect(dialog, &QDialog::accepted, this, std::bind_front(use, figure));
    dialog->open();
  };
  whenDone(inWorkspace(context_.workspace(), screen), this, goOn, std::bind_front(&ExportMenu::fail, this));
}

void ExportMenu::copy() {
  withFigure(Identity::Removed, [this](const Figure& figure) {
    const auto paint = [figure](Workspace& workspace) {
      return draw(deidentified(workspace, figure), Medium::Print);
    };
    const auto offer = [this](const QImage& image) {
      QGuiApplication::clipboard()->setImage(image);
      tell(tr("Copied the figure, without the patient's identity."));
    };
    whenDone(inWorkspace(context_.workspace(), paint), this, offer, std::bind_front(&ExportMenu::fail, this));
  });
}

void ExportMenu::save(Identity identity, const QString& title, const QString& suggestedName,
                      const Write& write) {
  withFigure(identity, [=, this](const Figure& figure) {
    chooseNewFile(&window_, title, suggestedName, [=, this](const QString& path) {
      changeWorkspace(
          context_.workspace(), [=](Workspace& workspace) { write(workspace, figure, path); }, this,
          [=, this] { tell(tr("Saved %1.").arg(path)); }, std::bind_front(&ExportMenu::fail, this));
    });
  });
}

void ExportMenu::saveAsDicom(Identity identity) {
  save(identity, tr("Save a DICOM Secondary Capture"), "result.dcm",
       [identity](Workspace& workspace, const Figure& figure, const QString& path) {
         exportCapture(workspace, figure, identity, path);
       });
}

void ExportMenu::tell(const QString& news) { window_.statusBar()->showMessage(news, 6000); }

void ExportMenu::fail(const QString& cause) { inform(&window_, cause); }

}  // namespace radask::ui
