"""Times `radask import` against a pydicom loop that reads the same headers.

Usage: python tests/bench/import_vs_pydicom.py [--files 10000] [--rounds 3]
"""

import argparse
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pydicom
from pydicom import examples
from pydicom.uid import generate_uid

RADASK = Path(__file__).resolve().parents[2] / "build/bin/radask"
SLICES_PER_SERIES = 200


def write_studies(folder: Path, count: int) -> None:
    """Writes copies of a real CT slice, as one series for each patient."""
    image = examples.ct
    for index in range(count):
        patient, number = divmod(index, SLICES_PER_SERIES)
        series = folder / str(patient)
        if number == 0:
            series.mkdir(parents=True)
            image.PatientID = str(patient)
            image.StudyInstanceUID = generate_uid()
            image.SeriesInstanceUID = generate_uid()
        image.SOPInstanceUID = generate_uid()
        image.InstanceNumber = number + 1
        image.ImagePositionPatient = [0, 0, number]
        image.save_as(series / f"{number}.dcm")


def read_with_pydicom(folder: Path) -> None:
    for path in folder.glob("*/*"):
        pydicom.dcmread(path, stop_before_pixels=True)


def import_with_radask(folder: Path, count: int) -> None:
    """Times the whole process, from its start to a new workspace's last commit."""
    with tempfile.TemporaryDirectory() as workspace:
        summary = subprocess.check_output([RADASK, "--workspace", workspace, "import", folder], text=True)
    if not summary.startswith(f"{count} added"):
        raise SystemExit(f"Not every file was imported: {summary}")


def seconds(work: Callable[[], None]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_studies(folder, options.files)
        rounds = [
            (seconds(lambda: read_with_pydicom(folder)), seconds(lambda: import_with_radask(folder, options.files)))
            for _ in range(options.rounds)
        ]
    peer, ours = (statistics.median(times) for times in zip(*rounds))
    print(f"{options.files} files: pydicom {peer:.2f} s, radask {ours:.2f} s, {peer / ours:.1f}x as fast")


if __name__ == "__main__":
    main()
