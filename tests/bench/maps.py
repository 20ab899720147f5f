"""Measures a model's maps on SLAKE's boxes, through the command line: maps.py SLAKE_FOLDER [options]

pointing   the share of questions naming one outlined organ or lesion whose map peaks in its box
hiding     how much more the answer's confidence falls when the map's hottest fifth is hidden, than when the same
           shape is hidden elsewhere on the body
random     the rank correlation of the map with the one that shuffled fusion weights give
"""

import argparse
import csv
import json
import random
import re
import shutil
import struct
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Box = tuple[float, float, float, float]
Grid = NDArray[np.float64]
Mask = NDArray[np.bool_]
Record = dict[str, Any]


@dataclass
class Case:
    image: Path
    question: str
    subject: str
    boxes: list[Box]  # in fractions of the model's square
    size: tuple[int, int]

    def holds(self, x: float, y: float) -> bool:
        return any(left <= x <= left + w and top <= y <= top + h for left, top, w, h in self.boxes)


def read_cases(slake: Path, split: str) -> list[Case]:
    cases = []
    for row in json.loads((slake / f"{split}.json").read_text(encoding="utf-8")):
        image = slake / "imgs" / row["img_name"]
        named: dict[str, list[Box]] = {}
        for entry in json.loads(image.with_name("detection.json").read_text()) if row["q_lang"] == "en" else []:
            for name, box in entry.items():
                for subject in (name.lower(), re.sub("^(left|right) ", "", name.lower())):
                    if re.search(rf"\b{subject}s?\b", row["question"].lower()):
                        named.setdefault(subject, []).append(box)
                        break
        if len(named) == 1:
            [(subject, boxes)] = named.items()
            width, height = Image.open(image).size
            side = max(width, height)
            shift = ((side - width) / 2, (side - height) / 2, 0, 0)
            squared = [tuple(np.add(box, shift) / side) for box in boxes]
            cases.append(Case(image, row["question"], subject, squared, (width, height)))
    return cases


def fixed_point_score(training: list[Case], cases: list[Case]) -> float:
    """Points at the place that was most often right for the organ in training."""
    points = [((column + 0.5) / 32, (row + 0.5) / 32) for row in range(32) for column in range(32)]
    best = {
        subject: max(points, key=lambda point: sum(c.holds(*point) for c in training if c.subject == subject))
        for subject in {case.subject for case in cases}
    }
    return float(np.mean([case.holds(*best[case.subject]) for case in cases]))


def ask(command: list[str], folder: Path, pairs: list[tuple[Path, str]], *options: str) -> list[Record]:
    with open(folder / "batch.csv", "w", newline="", encoding="utf-8") as table:
        csv.writer(table).writerows([("image", "question"), *pairs])
    arguments = [*command, "--workspace", str(folder / "workspace"), "--json", "ask", "--batch", table.name, *options]
    return [json.loads(line) for line in subprocess.check_output(arguments).splitlines()]


def peak_of(heat: Grid) -> tuple[float, float]:
    row, column = np.unravel_index(heat.argmax(), heat.shape)
    return (column + 0.5) / len(heat), (row + 0.5) / len(heat)


def hidden_pair(case: Case, heat: Grid, chance: random.Random) -> list[Image.Image]:
    """The picture with the hottest fifth hidden, and with that shape moved to a random place on the body."""
    side = 224
    picture = Image.open(case.image).convert("L")
    picture.thumbnail((side, side), Image.Resampling.BICUBIC)
    square = Image.new("L", (side, side))
    square.paste(picture, ((side - picture.width) // 2, (side - picture.height) // 2))
    pixels = np.array(square)
    ranks = heat.flatten().argsort(kind="stable").argsort().reshape(heat.shape)
    hot: Mask = np.array(Image.fromarray(ranks >= 0.8 * heat.size).resize((side, side)))
    moved = [np.roll(hot, (chance.randrange(side), chance.randrange(side)), (0, 1)) for _ in range(40)]
    elsewhere = max(moved, key=lambda mask: (mask & (pixels > 20) & ~hot).sum())
    return [Image.fromarray(np.where(mask, np.uint8(np.mean(picture)), pixels)) for mask in (hot, elsewhere)]


def hiding_falls(command: list[str], folder: Path, cases: list[Case], records: list[Record]) -> Grid:
    chance = random.Random(1)
    pairs = []
    for case, record in zip(cases, records):
        for picture in hidden_pair(case, np.array(record["map"]), chance):
            pairs.append((folder / f"hidden-{len(pairs)}.png", case.question))
            picture.save(pairs[-1][0])
    falls = []
    for place, hidden in enumerate(ask(command, folder, pairs, "--top", "50")):
        best = records[place // 2]["candidates"][0]
        left = sum(other["confidence"] for other in hidden["candidates"] if other["answer"] == best["answer"])
        falls.append(best["confidence"] - left)
    return np.reshape(falls, (-1, 2)).mean(0)


def write_shuffled(model: Path, target: Path) -> None:
    shutil.copytree(model, target, ignore=shutil.ignore_patterns("card.json"))
    data = bytearray((target / "fusion.safetensors").read_bytes())
    start = 8 + struct.unpack_from("<Q", data)[0]
    for tensor in json.loads(data[8:start]).values():
        first, end = tensor["data_offsets"]
        numbers = np.frombuffer(memoryview(data)[start + first : start + end], "u4" if tensor["dtype"] == "F32" else "u2")
        np.random.default_rng(1).shuffle(numbers)
    (target / "fusion.safetensors").write_bytes(data)


def rank_correlation(first: Record, second: Record) -> float:
    ranks = [np.argsort(np.ravel(record["map"]) + np.random.default_rng(seed).random(np.size(record["map"])) * 1e-9).argsort()
             for seed, record in enumerate((first, second))]
    return float(np.corrcoef(*ranks)[0, 1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("slake", type=Path)
    parser.add_argument("--split", default="validate")
    parser.add_argument("--model", type=Path, default=Path("resources/starter"))
    parser.add_argument("--program", default="build/bin/radask")
    parser.add_argument("--threads", default="2")
    parser.add_argument("--maps", nargs="+", default=["attention", "gradcam:0", "gradcam:1", "gradcam:2", "occlusion"])
    parser.add_argument("--most", type=int, default=1000, help="questions, drawn at random")
    parser.add_argument("--most-shuffled", type=int, default=20)
    options = parser.parse_args()
    cases = read_cases(options.slake.absolute(), options.split)
    cases = random.Random(1).sample(cases, min(options.most, len(cases)))
    fixed = fixed_point_score(read_cases(options.slake, "train"), cases)
    centre = np.mean([case.holds(0.5, 0.5) for case in cases])
    print(f"{len(cases)} questions; a fixed point for each organ {fixed:.1%}, the centre {centre:.1%}", flush=True)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_shuffled(options.model, folder / "shuffled")
        real, shuffled = (
            [options.program, "--threads", options.threads, "--model", str(model)]
            for model in (options.model, folder / "shuffled")
        )
        pairs = [(case.image, case.question) for case in cases]
        for method in options.maps:
            kind, _, layer = method.partition(":")
            mapping = ["--raw", "--heatmap", str(folder / "map.png"), "--map", kind] + ["--map-layer", layer] * bool(layer)
            records = ask(real, folder, pairs, *mapping)
            pointing = np.mean([case.holds(*peak_of(np.array(r["map"]))) for case, r in zip(cases, records)])
            hottest, elsewhere = hiding_falls(real, folder, cases, records)
            others = ask(shuffled, folder, pairs[: options.most_shuffled], *mapping)
            likeness = np.mean([rank_correlation(*pair) for pair in zip(records, others)])
            print(f"{method}: pointing {pointing:.1%}, hiding {hottest:.3f} against {elsewhere:.3f}, random {likeness:.2f}", flush=True)


if __name__ == "__main__":
    main()
