// The scan's half of scan_vs_faiss.py: scan_bench WIDTH VECTORS QUERIES, which are files of 32-bit numbers.
// For each query it prints the milliseconds and the ten best rows.

#include <fstream>

#include "inference/retrieval/vector_scan.h"
#include "tests/bench/timing.h"

int main(int argc, char** argv) {
  using namespace radask;
  if (argc != 4) return 2;
  std::vector<float> vector(std::stoul(argv[1]));
  const auto readNext = [&](std::ifstream& file) {
    return file
        .read(reinterpret_cast<char*>(vector.data()),
              static_cast<std::streamsize>(vector.size() * sizeof(float)))
        .good();
  };
  VectorScan scan;
  for (std::ifstream vectors(argv[2], std::ios::binary); readNext(vectors);)
    scan.append(VectorScan::pack(vector));
  for (std::ifstream queries(argv[3], std::ios::binary); readNext(queries);) {
    std::vector<VectorScan::Hit> hits;
    std::cout << test::millisecondsOf([&] { hits = scan.best(vector, 10, {}); });
    for (const auto& hit : hits) std::cout << ' ' << hit.row;
    std::cout << '\n';
  }
}
