// The readers of classes and of pre-training's pairs, on small files in their published layouts.

#include "app/datasets/classes.h"

#include <rapidcheck.h>

#include <QSet>
#include <QTest>

#include "app/datasets/captions.h"
#include "app/datasets/holding_out.h"
#include "app/workspace/workspace.h"
#include "tests/support/pattern_picture.h"
#include "tests/support/refusal_message.h"
#include "tests/support/scratch_folder.h"

using namespace radask;

namespace {

struct Folder : test::ScratchFolder {
  Dataset read(const QString& name) { return readClasses(workspace, path(name)); }
  Workspace workspace{path("workspace")};
};

QSet<QString> patientsIn(const Dataset& dataset, Split split) {
  QSet<QString> patients;
  for (const auto& question : dataset.questions(split)) patients << question.patient;
  return patients;
}

}  // namespace

class ClassesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void readsChexpert() {
    Folder folder;
    const QByteArray header =
        "Path,Sex,Age,Frontal/Lateral,AP/PA,No Finding,Enlarged Cardiomediastinum,Cardiomegaly,Lung Opacity,"
        "Lung Lesion,Edema,Consolidation,Pneumonia,Atelectasis,Pneumothorax,Pleural Effusion,Pleural Other,"
        "Fracture,Support Devices\n";
    folder.write("renamed/train.csv",
                 header +
                     "CheXpert-v1.0-small/train/patient00001/study1/"
                     "view1_frontal.jpg,Unknown,68,Frontal,LL,,,-1.0,,,-1.0,0.0,,,,1.0,,,1.0\n"
                     "CheXpert-v1.0-small/train/patient00001/study1/"
                     "view2_lateral.jpg,Male,68,Lateral,,,,1.0,,,,,,,,,,,\n");
    folder.write("renamed/valid.csv", header +
                                          "CheXpert-v1.0-small/valid/patient64541/study1/"
                                          "view1_frontal.jpg,Male,73,Frontal,AP,1.0,,0.0,,,,,,,,,,,\n");
    const auto dataset = folder.read("renamed");
    QVERIFY(dataset.isPublished);
    QCOMPARE(dataset.purpose, Purpose::Labelling);
    QCOMPARE(dataset.questions(Split::Training).size(), 1U);
    const auto& first = dataset.questions(Split::Training)[0];
    QCOMPARE(first.picture.path, folder.path("renamed/train/patient00001/study1/view1_frontal.jpg"));
    QCOMPARE(first.answers, QStringList({"edema", "pleural effusion"}));
    QCOMPARE(first.patient, "patient00001");
    QCOMPARE(dataset.questions(Split::Test)[0].answers, QStringList(noLabel));

    folder.write("renamed/valid.csv",
                 header + "a/valid/patient2/study1/view1_frontal.jpg,,,,,,,maybe,,,,,,,,,,,\n");
    VERIFY_REFUSED(folder.read("renamed"), "valid.csv, line 2: cardiomegaly");
  }

  void readsRsnaPneumoniaWithOneRowForEachImage() {
    Folder folder;
    QByteArray table = "patientId,x,y,width,height,Target\n";
    for (int id = 0; id < 20; ++id) {
      const auto name = "id-" + QByteArray::number(id);
      table +=
          id % 2 == 0 ? name + ",,,,,0\n" : QByteArray(name + ",264.0,152.0,213.0,379.0,1\n").repeated(2);
    }
    folder.write("rsna/stage_2_train_labels.csv", table);
    const auto dataset = folder.read("rsna");
    QCOMPARE(dataset.questions(Split::Training).size(), 14U);
    QCOMPARE(dataset.questions(Split::Test).size(), 3U);
    for (const auto& each : dataset.questions(Split::Training)) {
      QCOMPARE(each.answers, QStringList(each.patient.mid(3).toInt() % 2 == 0 ? noLabel : "pneumonia"));
      QVERIFY(each.picture.path.endsWith("stage_2_train_images/" + each.patient + ".dcm"));
    }
  }

  void readsMelindaByColumnName() {
    Folder folder;
    folder.write("melinda/melinda_images/a.jpg", {});
    for (const QString split : {"train", "dev", "test"}) {
      folder.write("melinda/" + split + ".csv",
                   "id,p_meth,p_meth_label,caption,figure_file,i_meth\n7,western blot,\"blot, "
                   "any\",\"Two\nlines.\",a.jpg,x\n");
    }
    const auto dataset = folder.read("melinda");
    QCOMPARE(dataset.purpose, Purpose::Classifying);
    const auto& held = dataset.questions(Split::Validation)[0];
    QCOMPARE(held.text, "Two lines.");
    QCOMPARE(held.answers, QStringList("blot, any"));
    QVERIFY(QFile::exists(held.picture.path));
  }

  void splitsClassFoldersByPatient() {
    Folder folder;
    for (int number = 0; number < 40; ++number) {
      const auto name = QString("%1/000000%2_00%3.png")
                            .arg(number % 2 == 0 ? "No_findings" : "Mass")
                            .arg(10 + number / 4)
                            .arg(number % 4);
      test::writePattern(folder.path("films/" + name), number);
    }
    folder.write("films/Mass/README.txt", "Not a picture.");
    const auto dataset = folder.read("films");
    QCOMPARE(dataset.questions(Split::Training).size(), 28U);
    QCOMPARE(patientsIn(dataset, Split::Test).size(), 2);
    QVERIFY(!patientsIn(dataset, Split::Training)
                 .intersects(patientsIn(dataset, Split::Test) + patientsIn(dataset, Split::Validation)));
    QCOMPARE(dataset.questions(Split::Test).back().answers, QStringList("No findings"));
    VERIFY_REFUSED(folder.read("films/Mass"), "two or more classes");

    for (const QString name : {"train/a", "train/b", "Val/b"})
      test::writePattern(folder.path("split/" + name + "/1.png"), 1);
    QCOMPARE(folder.read("split").questions(Split::Validation)[0].answers, QStringList("b"));
  }

  void readsTablesWithAndWithoutText() {
    Folder folder;
    folder.write("pictures.csv", "Image,Labels\na.png,Mass | Edema\n");
    QCOMPARE(folder.read("pictures.csv").questions(Split::Training)[0].answers,
             QStringList({"Mass", "Edema"}));
    folder.write("texts.csv", "image;caption;class\na.png;A blot.;a|b\n");
    QCOMPARE(folder.read("texts.csv").purpose, Purpose::Classifying);
    folder.write("gap.csv", "image,label\na.png,x\nb.png,\n");
    VERIFY_REFUSED(folder.read("gap.csv"), "gap.csv, line 3: there is no label");
  }

  void pretrainsOnMedicatsRadiologyAndItsReferences() {
    Folder folder;
    QByteArray lines;
    for (int number = 0; number <= 20; ++number) {
      folder.write(QString("medicat/release/figures/h%1_f.png").arg(number), {});
      lines +=
          QString(R"({"pdf_hash":"h%1","fig_uri":"f.png","s2_caption":"An axial scan.","s2orc_caption":null,)"
                  R"("s2orc_references":%2,"radiology":%3})"
                  "\n")
              .arg(number)
              .arg(number == 1 ? "null" : R"(["As  Figure 1 shows.","Fig. 1"])",
                   number == 0 ? "false" : "true")
              .toUtf8();
    }
    folder.write("medicat/release/s2_full_figures_oa_nonroco_combined_medical_top4_public.jsonl", lines);
    const auto dataset = readCaptions(folder.workspace, folder.path("medicat"), CaptionUse::Pretraining);
    QCOMPARE(groupByPicture(dataset.questions(Split::Training)).size(), 16U);
    QCOMPARE(groupByPicture(dataset.questions(Split::Validation)).size(), 2U);
    QSet<QString> texts;
    for (const auto& pair : dataset.questions(Split::Training)) texts << pair.text;
    QCOMPARE(texts, QSet<QString>({"An axial scan.", "As Figure 1 shows."}));
  }

  void takesKeywordsFromRocosTrainingSplitAlone() {
    Folder folder;
    for (const QString split : {"train", "test"}) {
      folder.write("roco/" + split + "/radiology/images/R1.jpg", {});
      folder.write("roco/" + split + "/radiology/captions.txt", "R1\t A chest film.\n");
      folder.write("roco/" + split + "/radiology/keywords.txt", "R1\t\tchest\ta\t" + split.toUtf8() + '\n');
    }
    QCOMPARE(readCaptions(folder.workspace, folder.path("roco"), CaptionUse::Pretraining).keywords,
             QStringList({"chest", "train"}));
  }

  void aSmallerFractionIsPartOfALargerAndHasEveryLabel() {
    QVERIFY(rc::check([](int seed) {
      Dataset whole;
      QSet<QString> labels;
      for (int number = *rc::gen::inRange(1, 80); number > 0; --number) {
        const auto label = QString::number(*rc::gen::inRange(0, 3));
        labels << label;
        whole.splits[Split::Training].push_back(
            labelled(QString::number(number), {label}, QString::number(number)));
      }
      auto few = whole;
      auto more = whole;
      keepFraction(few, 0.01, seed);
      keepFraction(more, 0.5, seed);
      RC_ASSERT(patientsIn(more, Split::Training).contains(patientsIn(few, Split::Training)));
      RC_ASSERT(std::ssize(few.questions(Split::Training)) == labels.size());
    }));
  }
};

QTEST_GUILESS_MAIN(ClassesTest)
#include "classes_test.moc"
