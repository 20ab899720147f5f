"""Compares each precision's top answers with fp32's: precision_agreement.py SLAKE [VQA_MED] [-- RADASK_OPTION...]

It asks the English validation questions of the data sets in those folders.
"""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple


class Question(NamedTuple):
    image: Path
    question: str
    expected: str


def slake(folder: Path) -> list[Question]:
    rows = json.loads((folder / "validate.json").read_text(encoding="utf-8"))
    english = (row for row in rows if row["q_lang"] == "en")
    return [Question(folder / "imgs" / row["img_name"], row["question"], row["answer"]) for row in english]


def vqa_med(folder: Path) -> list[Question]:
    split = folder / "ImageClef-2019-VQA-Med-Validation"
    rows = (line.split("|") for line in (split / "All_QA_Pairs_val.txt").read_text(encoding="utf-8").splitlines())
    return [Question(split / f"Val_images/{image}.jpg", question, answer) for image, question, answer in rows]


def answers(questions: list[Question], options: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        table = Path(scratch, "questions.csv")
        with table.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([Question._fields, *questions])
        command = ["build/bin/radask", "--workspace", scratch, "--json", "ask", "--batch", str(table), *options]
        lines = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    best = (json.loads(line)["candidates"][0] for line in lines)
    return [candidate.get("label", candidate["answer"]).lower() for candidate in best]


def share_alike(first: list[str], second: list[str]) -> float:
    return sum(one == other for one, other in zip(first, second, strict=True)) / len(first)


def main(arguments: list[str]) -> None:
    end = arguments.index("--") if "--" in arguments else len(arguments)
    folders = (Path(name).resolve() for name in arguments[:end])
    questions = [question for read, folder in zip((slake, vqa_med), folders) for question in read(folder)]
    expected = [question.expected.strip().lower() for question in questions]
    exact: list[str] = []
    for precision in ("fp32", "bf16", "int8"):
        given = answers(questions, ["--precision", precision, *arguments[end + 1 :]])
        exact = exact or given
        alike, right = share_alike(given, exact), share_alike(given, expected)
        print(f"{precision}: {alike:.2%} as fp32, {right:.2%} right, of {len(questions)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
