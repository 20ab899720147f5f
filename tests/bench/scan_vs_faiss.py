"""Times radask's vector scan and FAISS's flat index on the same vectors, one query at a time.

Usage: python scan_vs_faiss.py build/bin/scan_bench COUNT    (needs faiss-cpu)
"""

import subprocess
import sys
import tempfile
import time

import faiss
import numpy as np

WIDTH, QUERIES, CLUSTERS = 193, 100, 200


def clustered(random, centres, count):
    """Unit vectors in tight clusters, as embeddings are: close scores are the hard case for rounding."""
    vectors = random.standard_normal((count, WIDTH), np.float32) * 0.5
    vectors += centres[random.integers(CLUSTERS, size=count)]
    faiss.normalize_L2(vectors)
    return vectors


def main(program, count):
    random = np.random.default_rng(1)
    centres = random.standard_normal((CLUSTERS, WIDTH), np.float32)
    vectors, queries = clustered(random, centres, count), clustered(random, centres, QUERIES)
    with tempfile.TemporaryDirectory() as folder:
        files = f"{folder}/vectors", f"{folder}/queries"
        vectors.tofile(files[0])
        queries.tofile(files[1])
        ours = np.loadtxt(subprocess.check_output([program, str(WIDTH), *files], text=True).splitlines())

    index = faiss.IndexFlatIP(WIDTH)
    index.add(vectors)
    times, shared = [], 0
    for query, rows in zip(queries, ours[:, 1:]):
        started = time.perf_counter()
        theirs = index.search(query[None], 10)[1][0]
        times.append(1000 * (time.perf_counter() - started))
        shared += len(np.intersect1d(theirs, rows))
    own, other = np.median(ours[:, 0]), np.median(times)
    print(f"radask {own:.2f} ms, FAISS {faiss.__version__} {other:.2f} ms: {other / own:.1f} times as fast, "
          f"{10 * shared / QUERIES:.1f}% of the same top ten")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
