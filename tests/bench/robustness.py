"""Scores validation questions as published, in other words, and under other windows.

The rewordings in reworded_questions.tsv are model-written, and no model trains on them.
Options that this script does not know go to radask.
"""

import argparse
import csv
from pathlib import Path

from public_questions import Question, radask_on, slake, vqa_med

# Width and level, over the 256 grey levels of the published pictures.
WINDOWS = {"narrow": "128/112", "wide": "512/128"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("slake", type=Path)
    parser.add_argument("vqa_med", type=Path)
    parser.add_argument("--part", choices=["development", "held-out"], default="development")
    arguments, options = parser.parse_known_args()
    published = {"slake": slake(arguments.slake.resolve()), "vqa-med-2019": vqa_med(arguments.vqa_med.resolve())}
    with Path(__file__).with_name("reworded_questions.tsv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["part"] == arguments.part]

    questions: list[Question] = []
    for row in rows:
        original = published[row["set"]][row["id"]]
        questions.append(original._replace(category=f"{row['kind']}, as published"))
        questions.append(original._replace(category=f"{row['kind']}, reworded", question=row["question"]))
        questions += (original._replace(category=f"{name} window", window=window) for name, window in WINDOWS.items())
    for category, score in sorted(radask_on(questions, ["evaluate"], options)[-1]["categories"].items()):
        print(f"{category}: {score:.1%}")


if __name__ == "__main__":
    main()
