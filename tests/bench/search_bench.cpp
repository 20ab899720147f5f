// Times indexing and searching with the starter model: search_bench COLLECTION PICTURES.
// It indexes a captioned collection, such as ROCO's validation folder, and repeats its rows up to that
// number.

#include <iostream>

#include <QCoreApplication>

#include "app/models/model_store.h"
#include "app/search/indexer.h"
#include "app/search/searcher.h"
#include "app/workspace/workspace.h"
#include "inference/engine/engine.h"
#include "inference/engine/resize.h"
#include "inference/retrieval/retriever.h"
#include "tests/bench/timing.h"
#include "tests/support/scratch_folder.h"

namespace radask::test {
namespace {

void timeIndexing(Workspace& workspace, const ModelFolder& model, Retriever& retriever,
                  std::vector<Listed> pictures) {
  const auto& encoder = model.config.imageEncoder;
  const auto square =
      toSquare(PictureRequest{pictures.front().path}.render().picture, encoder.imageSize, encoder.framing)
          .picture;
  const auto each = [&](std::string_view name, const std::function<void()>& all) {
    printTime(name, millisecondsOf(all) / static_cast<double>(pictures.size()));
  };
  const auto index = [&] {
    Indexer indexer(workspace, model, retriever, {});
    for (const auto& picture : pictures) indexer.add(picture);
    indexer.finish();
  };
  // Weights are packed, and kernels made for each length of text, once in a process.
  std::ignore = retriever.embed(square);
  for (const auto& picture : pictures)
    std::ignore = retriever.embed(picture.description.caption.toStdString());
  each("The image encoder alone, a picture", [&] {
    for (std::size_t count = 0; count < pictures.size(); ++count) std::ignore = retriever.embed(square);
  });
  const auto captioned = pictures;
  for (auto& picture : pictures) picture.description.caption.clear();
  each("Indexing, a picture", index);
  pictures = captioned;
  each("Indexing, a picture with its caption", index);
  each("Indexing again, a known picture", index);
}

/// The copies name the same files under windows of their own, so that they can be re-ranked.
void repeatRows(Database& database, int pictures) {
  database.transaction([&] {
    database.run(
        "CREATE TEMP TABLE originals AS SELECT * FROM search_items JOIN embeddings ON item = "
        "search_items.id");
    database.run(R"(
        WITH RECURSIVE copies(number) AS (SELECT 1 UNION ALL SELECT number + 1 FROM copies)
        INSERT INTO search_items
        SELECT NULL, path, frame, printf('256.%07d/128', number), bytes, modified_ms, frames, modality, title, patient,
               abs(random()), source, split, caption, answers, words
        FROM (SELECT number FROM copies LIMIT ? / (SELECT count(*) FROM originals)) CROSS JOIN originals
        LIMIT ? - (SELECT count(*) FROM originals))",
                 {pictures, pictures});
    database.run(R"(INSERT OR IGNORE INTO embeddings SELECT NULL, copy.id, space, of_picture, of_caption
                    FROM search_items AS copy JOIN originals USING (path) ORDER BY copy.id)");
  });
}

void printPeakMemory(std::string_view name) {
  for (const auto& line : readLines("/proc/self/status")) {
    if (line.starts_with("VmHWM")) std::cout << name << ", " << line << '\n';
  }
}

void timeSearching(Searcher& searcher, const std::vector<Listed>& pictures) {
  printPeakMemory("Before the index is loaded");
  printTime("Loading the index", millisecondsOf([&] { std::ignore = searcher.summary(); }));
  auto next = pictures.begin();  // each repeat has a query of its own, so that no cache helps
  const auto byText = [&](SearchRequest request) {
    if (request.text.isEmpty()) request.text = next++->description.caption;
    std::ignore = searcher.search(request);
  };
  const auto byPicture = [&](SearchRequest request) {
    request.picture = std::make_shared<const Rendering>(PictureRequest{next++->path}.render());
    std::ignore = searcher.search(request);
  };
  report("First stage, a few words",
         [&] { byText({.text = "axial CT with a liver lesion", .rerankDepth = 0}); });
  report("First stage, a whole caption", [&] { byText({.rerankDepth = 0}); });
  report("First stage, a new picture", [&] { byPicture({}); });
  report("Re-ranked, a whole caption", [&] { byText({.rerankDepth = usualRerankDepth}); });
  printPeakMemory("The whole process");
  report("Re-ranked, captions for a new picture",
         [&] { byPicture({.findsCaptions = true, .rerankDepth = usualRerankDepth}); });
  printPeakMemory("With the captions' embeddings too");
}

}  // namespace
}  // namespace radask::test

int main(int argc, char** argv) {
  using namespace radask;
  const QCoreApplication application(argc, argv);
  const auto arguments = QCoreApplication::arguments();
  if (arguments.size() != 3) {
    std::cerr << "Usage: search_bench COLLECTION PICTURES\n";
    return 2;
  }
  const test::ScratchFolder scratch;
  Workspace workspace(scratch.path());
  const auto model = ModelStore(workspace).open({}).folder;
  Engine engine(model, {});
  const auto pictures = listPictures(workspace, arguments[1], [] {});
  test::timeIndexing(workspace, model, engine.retriever(), pictures);
  test::repeatRows(workspace.database(), arguments[2].toInt());
  Searcher searcher(workspace, [&](const ModelCall& call) { call(model, engine.retriever()); });
  test::timeSearching(searcher, pictures);
}
