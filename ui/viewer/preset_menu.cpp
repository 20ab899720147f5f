#include "ui/viewer/preset_menu.h"

#include "app/imaging/grey_scale.h"
#include "ui/preferences.h"
#include "ui/viewer/preset_dialog.h"
#include "ui/viewer/viewer.h"
#include "ui/widgets/commands.h"

namespace radask::ui {

PresetMenu::PresetMenu(Viewer& viewer, Preferences& preferences)
    : QMenu(tr("Presets"), &viewer), viewer_(viewer), preferences_(preferences) {
  rebuild();
}

void PresetMenu::rebuild() {
  qDeleteAll(actions());
  addAction(addCommand(viewer_, {.text = tr("Default"), .key = Qt::Key_0}, [this] { apply({}); }));
  addAction(addCommand(viewer_, {.text = tr("Auto"), .key = Qt::Key_A}, [this] {
    if (const auto& slice = viewer_.active().view().state().slice) apply(autoWindow(slice->frame));
  }));
  addSeparator();
  for (int key = Qt::Key_1; auto [name, window] : preferences_.presets()) {
    const QString text =
        QString("%1  %2/%3")
            .arg(name.replace('&', "&&"), QString::number(window.width), QString::number(window.level));
    addAction(addCommand(viewer_, {.text = text, .key = key++}, [this, window] { apply(window); }));
  }
  addSeparator();
  addAction(tr("Edit presets…"), this, &PresetMenu::edit);
}

void PresetMenu::edit() {
  auto* dialog = new PresetDialog(preferences_.presets(), &viewer_);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  connect(dialog, &QDialog::accepted, this, [this, dialog] {
    preferences_.setPresets(dialog->presets());
    rebuild();
  });
  dialog->open();
}

void PresetMenu::apply(std::optional<Window> window) {
  viewer_.active().view().edit([window](ViewState& view) {
    if (view.slice && !view.slice->frame.isColor()) view.window = window;
  });
}

}  // namespace radask::ui
