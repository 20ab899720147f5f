"""Times bundles of CT slices, one question each: python tests/bench/export_times.py CASES [--overlays]."""

import os
import pathlib
import subprocess
import sys
import tempfile
import time

import numpy
import pydicom.data

RADASK = pathlib.Path("build/bin/radask").resolve()


def timed(label, folder, workspace, *arguments):
    started = time.perf_counter()
    process = subprocess.Popen([RADASK, "--workspace", workspace, *arguments], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    print(f"{label:<32}{time.perf_counter() - started:6.1f} s {usage.ru_maxrss / 1024:6.0f} MB", flush=True)


def write_cases(folder, count):
    image = pydicom.dcmread(pydicom.data.get_testdata_file("CT_small.dcm"))
    pixels = numpy.kron(image.pixel_array, numpy.ones((4, 4), numpy.int16))
    image.Rows = image.Columns = 512
    rows = ["image,question,verdict,right_answer,note"]
    for number in range(count):
        image.PatientID, image.PatientName = f"MRN{number:06}", f"Family{number}^Given"
        noise = numpy.random.default_rng(number).integers(-10, 10, pixels.shape, numpy.int16)
        image.PixelData = (pixels + noise).tobytes()
        image.save_as(folder / f"{number}.dcm")
        rows.append(f"{number}.dcm,Which plane is this?,wrong,axial,Ask about MRN{number:06}")
    (folder / "cases.csv").write_text("\n".join(rows))


with tempfile.TemporaryDirectory() as scratch:
    write_cases(pathlib.Path(scratch), int(sys.argv[1]))
    if "--overlays" in sys.argv:
        timed("Answering", scratch, "home", "ask", "--batch", "cases.csv")
    timed("Importing the verdicts", scratch, "home", "review", "import", "cases.csv")
    timed("Bundle without overlays", scratch, "home", "export", "plain", "--no-overlays")
    timed("Merging it at another site", scratch, "away", "review", "import", "plain")
    if "--overlays" in sys.argv:
        timed("Bundle with overlays", scratch, "home", "export", "whole")
        timed("One figure", scratch, "home", "export", "figure", "1", "figure.png")
