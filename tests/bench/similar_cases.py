"""Searches VQA-Med 2019's training images by its other images, and counts the top five with the same organ and plane.

Usage: python similar_cases.py validation|test VQA_MED_FOLDER RADASK [OPTION...]
The images are indexed without their answers. Give a scratch --workspace among the options.
"""

import json
import subprocess
import sys
from pathlib import Path


def labels(folder, category):
    """By image id, for all splits."""
    found = {}
    for file in folder.glob(f"*/QAPairsByCategory/C?_{category.title()}_*.txt"):
        found |= {row[0]: {row[2]} for row in rows(file)}
    test = rows(folder / "VQAMed2019Test/VQAMed2019_Test_Questions_w_Ref_Answers.txt")
    return found | {row[0]: set(row[3].split("#")) for row in test if row[1] == category}


def rows(file):
    return [line.strip().split("|") for line in file.read_text().splitlines() if line.strip()]


def main(split, folder, *radask):
    folder = Path(folder)
    images = next(folder.glob("*/Val_images" if split == "validation" else "*/VQAMed2019_Test_Images"))
    known = {category: labels(folder, category) for category in ("organ", "plane")}
    queries = [file for file in images.iterdir() if any(file.stem in each for each in known.values())]
    subprocess.run([*radask, "index", next(folder.glob("*/Train_images"))], check=True)
    output = subprocess.check_output([*radask, "--json", "search", "--top", "5", "--image", *queries], text=True)
    pairs = [(Path(hit["query"]).stem, Path(hit["image"]).stem) for hit in map(json.loads, output.splitlines())]
    for category, of in known.items():
        same = [bool(of[query] & of.get(found, set())) for query, found in pairs if query in of]
        print(f"{category}: {100 * sum(same) / len(same):.1f}% for {len(same) // 5} queries")


if __name__ == "__main__":
    main(*sys.argv[1:])
