"""Reads a research bundle with the tools that its receivers use: python3 read_bundle.py FOLDER."""

import hashlib
import json
import pathlib
import sys

import pandas
import pydicom

bundle = pathlib.Path(sys.argv[1])
manifest = json.loads((bundle / "manifest.json").read_text())
files = {str(path.relative_to(bundle)): hashlib.sha256(path.read_bytes()).hexdigest()
         for path in bundle.rglob("*") if path.is_file() and path.name != "manifest.json"}
assert files == manifest["files"]

found = {}
for name in "answers", "verdicts", "boxes", "dataset":
    csv = pandas.read_csv(bundle / f"{name}.csv")
    lines = pandas.read_json(bundle / f"{name}.jsonl", lines=True)
    assert list(csv.columns) == list(lines.columns) and len(csv) == len(lines), name
    for column in {"case", "image", "question", "note", "x", "held_back"} & set(csv.columns):
        assert csv[column].fillna("").tolist() == lines[column].fillna("").tolist(), (name, column)
    found[name] = len(csv)

found["dicom"] = 0
for path in bundle.rglob("*.dcm"):
    image = pydicom.dcmread(path)
    assert image.pixel_array.shape[:2] == (image.Rows, image.Columns)
    assert not any(element.tag.is_private for element in image.iterall())
    found["dicom"] += 1
print(json.dumps(found))
