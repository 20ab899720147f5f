"""The validation questions of the public data sets, and a way to run radask on a table of them."""

import csv
import json
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple


class Question(NamedTuple):
    image: Path
    question: str
    answer: str
    category: str = ""
    window: str = ""


def slake(folder: Path) -> dict[str, Question]:
    rows = json.loads((folder / "validate.json").read_text(encoding="utf-8"))
    return {
        str(row["qid"]): Question(folder / "imgs" / row["img_name"], row["question"], row["answer"])
        for row in rows
        if row["q_lang"] == "en"
    }


def vqa_med(folder: Path) -> dict[str, Question]:
    split = folder / "ImageClef-2019-VQA-Med-Validation"
    questions: dict[str, Question] = {}
    for file in sorted(split.glob("QAPairsByCategory/C?_*_*.txt")):
        category = file.name.split("_")[1].lower()
        for image, question, answer in (line.split("|") for line in file.read_text(encoding="utf-8").splitlines()):
            questions[f"{image}:{category}"] = Question(split / f"Val_images/{image}.jpg", question, answer)
    return questions


def radask_on(questions: Sequence[Question], command: list[str], options: list[str]) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as scratch:
        table = Path(scratch, "questions.csv")
        with table.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([Question._fields, *questions])
        arguments = ["build/bin/radask", "--workspace", scratch, "--json", *command, str(table), *options]
        lines = subprocess.run(arguments, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    return [json.loads(line) for line in lines]
