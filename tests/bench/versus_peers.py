"""Times radask beside the same network in PyTorch and ONNX Runtime, and prints the table.

    python tests/bench/versus_peers.py PEER_SCRIPT [--avx2] [--device cuda] [--build FOLDER]

Run it with a Python that has torch, onnx and onnxruntime. A shared machine's speed drifts, so radask and its peers
take turns, and each figure is the median of its turns.
"""

import argparse
import functools
import os
import re
import runpy
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import median

FLOAT_PEERS = ("fp32", "bf16", "compiled", "onnx")
PEERS = (*FLOAT_PEERS, "onnx-int8")
WORDS = 12


@dataclass(frozen=True)
class Size:
    width: int
    patches: int
    image_layers: int
    text_layers: int
    rounds: int

    def operations(self, case: str) -> float:
        """In the matrix products that radask computes, less the few of the last round and the heads."""

        def layer(tokens: int) -> int:
            return tokens * self.width * (24 * self.width + 4 * tokens)

        tokens = self.patches + 1
        crossing = 8 * WORDS * self.width * (2 * self.width + tokens * self.width // 64)
        first_attention = tokens * self.width * (8 * self.width + 4 * tokens)
        question = (self.text_layers + self.rounds) * layer(WORDS) + (self.rounds - 1) * (layer(tokens) + crossing)
        if case == "follow_up":
            return question - first_attention
        answer = question + self.image_layers * layer(tokens) + 4 * tokens * self.width**2
        return 3 * 8 * answer if case == "train_step" else answer


SIZES = {"base": Size(768, 576, 11, 12, 6), "compact": Size(384, 256, 12, 6, 3)}


@dataclass(frozen=True)
class Timing:
    precision: str
    ms: float
    peak: float  # operations a second


class Bench:
    def __init__(self, arguments: argparse.Namespace, environment: dict[str, str]) -> None:
        self.arguments = arguments
        self.environment = environment
        self.script = runpy.run_path(str(arguments.peer_script))

    def ours(self, size: str, case: str, precision: str) -> Timing:
        command = [self.arguments.build / "bin/engine_bench", size, case, precision, self.arguments.device]
        text = subprocess.run(command, env=self.environment, stdout=subprocess.PIPE, text=True, check=True).stdout
        found = re.search(r"\w+ (\w+) .* peak is (\d+) .*\n.* ([\d.]+) ms", text)
        assert found, text
        return Timing(found[1], float(found[3]), float(found[2]) * 1e9)

    def compare(self, size: str, case: str) -> None:
        runs = [(case, "auto")]
        if case == "answer":
            runs += [(case, "int8")] * (self.arguments.device == "cpu") + [("follow_up", "auto")]
        prepare = functools.partial(
            self.script["prepare"], case=case, size=self.script["SIZES"][size], device=self.arguments.device
        )
        turns = 1  # peers that train do not fit in memory together
        if case != "train_step":
            prepare, turns = functools.cache(prepare), self.arguments.turns

        ours = {run: [self.ours(size, *run)] for run in runs}
        theirs: dict[str, list[float]] = {}
        for _ in range(turns):
            for peer in self.arguments.peers:
                if work := prepare(peer):
                    theirs.setdefault(peer, []).append(self.script["median_ms"](work, seconds=2))
                del work
            for run in runs:
                ours[run].append(self.ours(size, *run))

        peers = {peer: median(times) for peer, times in theirs.items()}
        for (own_case, precision), timings in ours.items():
            ms = median(timing.ms for timing in timings)
            rivals = PEERS if precision == "int8" else FLOAT_PEERS
            fastest = min(peers[name] for name in rivals if name in peers)
            share = 1000 * SIZES[size].operations(own_case) / ms / max(timing.peak for timing in timings)
            cells = (written(ms), *(written(peers[name]) if name in peers else "" for name in self.arguments.peers))
            row(size, f"`{own_case}`", timings[0].precision, *cells, f"{fastest / ms:.1f}×", f"{share:.0%}")


def written(ms: float) -> str:
    return f"{ms:,.0f}" if ms >= 100 else f"{ms:.3g}"


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("peer_script", type=Path)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    parser.add_argument("--avx2", action="store_true", help="hide all later instructions from both sides")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--cases", nargs="+", default=["answer", "explain", "train_step"])
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=PEERS)
    parser.add_argument("--turns", type=int, default=4)
    parser.add_argument("--restarted", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    environment = os.environ | {"OMP_NUM_THREADS": str(arguments.threads)}
    if arguments.avx2:
        environment["LD_PRELOAD"] = str((arguments.build / "tests/libonly_avx2.so").resolve())
    if not arguments.restarted:  # the peers run in this process, and both settings are read as it starts
        os.execve(sys.executable, [*sys.orig_argv, "--restarted"], environment)
    titles = ("Size", "Case", "Precision", "radask", *arguments.peers, "Ratio", "Of the peak")
    row(*titles)
    print("|---" * len(titles) + "|")
    bench = Bench(arguments, environment)
    for size in arguments.sizes:
        for case in arguments.cases:
            bench.compare(size, case)


if __name__ == "__main__":
    main()
