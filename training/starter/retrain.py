"""Trains the starter model from the public data, and writes it to OUT as it ships in resources/starter.

If it is interrupted, the same command goes on where it was.
"""

import argparse
import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
QUESTIONS = ["slake", "vqa-rad", "vqa-med-2019"]
# Each preset starts from the model of the one before.
STAGES = {"starter": QUESTIONS, "starter-refine": QUESTIONS, "starter-search": ["roco", "vqa-med-2019"]}
STAGE_FIELDS = ["data", "training", "steps", "trainingSeconds", "device", "precision", "validation"]

Card = dict[str, Any]


def train(radask: list[str], name: str, arguments: list[str]) -> None:
    jobs = subprocess.run([*radask, "--json", "jobs"], stdout=subprocess.PIPE, text=True, check=True).stdout
    for job in map(json.loads, jobs.splitlines()):
        if name in job["title"] and job["state"] in ("interrupted", "cancelled"):
            subprocess.run([*radask, "jobs", "resume", str(job["job"])], check=True)
            return
    subprocess.run([*radask, "train", *arguments, "--name", name], check=True)


def shipped_card(cards: list[Card]) -> Card:
    """One card for all stages, since their models do not ship. Its head is the last stage that learned answers."""
    *answering, search = cards
    card = {field: answering[-1][field] for field in [*STAGE_FIELDS, "seed", "epochKept"]}
    card |= {total: sum(stage[total] for stage in cards) for total in ("steps", "trainingSeconds")}
    card["stages"] = [{field: stage[field] for field in STAGE_FIELDS} for stage in cards]
    card |= {"created": search["created"], "files": search["files"]}
    return card | json.loads((HERE / "card_notes.json").read_text(encoding="utf-8"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds the folders slake, vqa-rad, vqa-med-2019 and roco")
    parser.add_argument("out", type=Path)
    parser.add_argument("--workspace", type=Path, default=Path("build/starter-workspace"))
    parser.add_argument("--radask", default=str(HERE.parents[1] / "run"))
    options = parser.parse_args()
    if options.out.exists():
        parser.error(f"{options.out} exists already")

    radask = [options.radask, "--workspace", str(options.workspace)]
    models: list[Path] = []
    for number, (preset, sets) in enumerate(STAGES.items(), start=1):
        model = options.workspace / "models" / f"stage-{number}"
        if not model.exists():
            start = ["--from", models[-1].name] if models else []
            train(radask, model.name, [*(str(options.data / name) for name in sets), "--preset", preset, *start])
        models.append(model)

    card = shipped_card([json.loads((model / "card.json").read_text(encoding="utf-8")) for model in models])
    shutil.copytree(models[-1], options.out)
    (options.out / "card.json").write_text(json.dumps(card, indent=1, sort_keys=True) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
