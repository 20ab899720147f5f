"""Times radask beside the same network in PyTorch and ONNX Runtime, and prints the table.

    python tests/bench/versus_peers.py PEER_SCRIPT [--avx2] [--device cuda] [--build FOLDER]

Run it with a Python that has torch, onnx and onnxruntime. Each of our timings is taken directly before and after
its peers', and the two are averaged, because a shared machine's speed drifts.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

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
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.environment = os.environ | {"OMP_NUM_THREADS": str(arguments.threads)}
        if arguments.avx2:
            self.environment["LD_PRELOAD"] = str((arguments.build / "tests/libonly_avx2.so").resolve())

    def output(self, *command: object) -> str:
        words = [str(word) for word in command]
        return subprocess.run(words, env=self.environment, stdout=subprocess.PIPE, text=True, check=True).stdout

    def ours(self, size: str, case: str, precision: str) -> Timing:
        text = self.output(self.arguments.build / "bin/engine_bench", size, case, precision, self.arguments.device)
        found = re.search(r"\w+ (\w+) .* peak is (\d+) .*\n.* ([\d.]+) ms", text)
        assert found, text
        return Timing(found[1], float(found[3]), float(found[2]) * 1e9)

    def peers(self, size: str, case: str) -> dict[str, float]:
        options = {"size": size, "cases": case, "peers": ",".join(self.arguments.peers)}
        options |= {"device": self.arguments.device, "threads": self.arguments.threads}
        flags = (f"--{name}={value}" for name, value in options.items())
        lines = self.output(sys.executable, self.arguments.peer_script, "time", *flags).splitlines()
        return {record["peer"]: record["ms"] for record in map(json.loads, lines)}

    def compare(self, size: str, case: str) -> None:
        runs = [(case, "auto")]
        if case == "answer":
            runs += [(case, "int8")] * (self.arguments.device == "cpu") + [("follow_up", "auto")]
        before = [self.ours(size, *run) for run in runs]
        peers = self.peers(size, case)
        for (own_case, precision), first in zip(runs, before):
            second = self.ours(size, own_case, precision)
            ms = statistics.mean((first.ms, second.ms))
            rivals = PEERS if precision == "int8" else FLOAT_PEERS
            fastest = min(peers[name] for name in rivals if name in peers)
            share = 1000 * SIZES[size].operations(own_case) / ms / max(first.peak, second.peak)
            theirs = (f"{peers[name]:.4g}" if name in peers else "" for name in self.arguments.peers)
            row(size, f"`{own_case}`", first.precision, f"{ms:.4g}", *theirs, f"{fastest / ms:.1f}×", f"{share:.0%}")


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
    arguments = parser.parse_args()
    titles = ("Size", "Case", "Precision", "radask", *arguments.peers, "Ratio", "Of the peak")
    row(*titles)
    print("|---" * len(titles) + "|")
    for size in arguments.sizes:
        for case in arguments.cases:
            Bench(arguments).compare(size, case)


if __name__ == "__main__":
    main()
