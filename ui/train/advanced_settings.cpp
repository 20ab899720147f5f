#include "ui/train/advanced_settings.h"

#include <QFormLayout>
#include <QLineEdit>

namespace radask::ui {

AdvancedSettings::AdvancedSettings() : form_(new QFormLayout(this)) {
  form_->setContentsMargins({});
  addField("tuning", tr("Weights that learn"), tr("head, fusion, adapters or everything"));
  addField("epochs", tr("Epochs"), tr("Passes over the data"));
  addField("leastEpochSteps", tr("Least steps an epoch"), tr("A smaller set is repeated within the epoch"));
  addField("minutes", tr("Time limit, minutes"), tr("Shortens the schedule to this time; 0 for none"));
  addField("batchSize", tr("Batch size"), tr("Questions in one step"));
  addField("passSize", tr("Pass size"), tr("Questions computed at once. Fewer need less memory"));
  addField("learningRate", tr("Learning rate"), tr("Of AdamW, at its peak"));
  addField("encoderRateFactor", tr("Encoder rate factor"),
           tr("Multiplies the rate for encoders and adapters"));
  addField("warmUp", tr("Warm-up"), tr("The share of the schedule in which the rate rises"));
  addField("weightDecay", tr("Weight decay"), {});
  addField("labelSmoothing", tr("Label smoothing"), {});
  addField("retention", tr("Retention"),
           tr("How firmly other answers stay as they were; 0 is free to forget"));
  addField("focus", tr("Focus"), tr("How firmly attention is drawn to the data's boxes, where it has any"));
  addField("views", tr("Views of a picture"),
           tr("All but the first are moved and regraded a little, never mirrored"));
  addField("labelFraction", tr("Share of the labels"), tr("1 for all training pictures, 0.1 for a tenth"));
  addField("mlm", tr("Masked words"), tr("The weight of this objective; 0 switches it off"));
  addField("mim", tr("Masked patches"), tr("The weight of this objective; 0 switches it off"));
  addField("itm", tr("Matching"), tr("The weight of this objective; 0 switches it off"));
  addField("seed", tr("Seed"), tr("Decides every random choice"));
  addField("storeHalfPrecision", tr("Store at half size"), tr("true or false"));
}

void AdvancedSettings::addField(const QString& option, const QString& label, const QString& help) {
  auto* field = new QLineEdit;
  field->setObjectName(option);
  field->setToolTip(help);
  form_->addRow(label, field);
  fields_[option] = field;
  connect(field, &QLineEdit::textEdited, this, &AdvancedSettings::edited);
}

void AdvancedSettings::setDefaults(const QMap<QString, QString>& values) {
  for (const auto& [option, field] : fields_.asKeyValueRange())
    field->setPlaceholderText(values.value(option));
  for (const auto* objective : {"mlm", "mim", "itm"})
    form_->setRowVisible(fields_[objective], values.value("task") == "pretrain");
}

QMap<QString, QString> AdvancedSettings::typedValues() const {
  QMap<QString, QString> values;
  for (const auto& [option, field] : fields_.asKeyValueRange()) {
    if (const auto text = field->text().trimmed(); !text.isEmpty()) values[option] = text;
  }
  return values;
}

}  // namespace radask::ui
