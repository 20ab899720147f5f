#pragma once

#include <QMap>
#include <QWidget>

class QFormLayout;
class QLineEdit;

namespace radask::ui {

/// A field for every training option. One that is left empty keeps the preset's value, which it shows greyed.
class AdvancedSettings : public QWidget {
  Q_OBJECT

 public:
  AdvancedSettings();

  /// By option name, as in a preset.
  void setDefaults(const QMap<QString, QString>& values);
  [[nodiscard]] QMap<QString, QString> typedValues() const;

 Q_SIGNALS:
  void edited();

 private:
  void addField(const QString& option, const QString& label, const QString& help);

  QFormLayout* form_;
  QMap<QString, QLineEdit*> fields_;
};

}  // namespace radask::ui
