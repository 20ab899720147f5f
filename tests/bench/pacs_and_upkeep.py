"""Times retrieval, backup, restore and forgetting as whole commands. Needs dcmqrscp and getscu on PATH.

    python tests/bench/pacs_and_upkeep.py SLICES ANSWERS

One patient has a CT of SLICES slices of 512 x 512, and other patients have ANSWERS recorded answers.
"""

import os
import socket
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import pydicom
from pydicom.data import get_testdata_file

RADASK = Path(__file__).parents[2] / "build/bin/radask"
STUDY = "1.2.9"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return str(probe.getsockname()[1])


def start_pacs(folder, slices, port, listen_port):
    image = pydicom.dcmread(get_testdata_file("CT_small.dcm"))
    image.Rows = image.Columns = 512
    image.PatientID, image.StudyInstanceUID = "P1", STUDY
    for number in range(slices):
        image.SOPInstanceUID = f"{STUDY}.{number + 1}"
        image.ImagePositionPatient = [0, 0, number]
        image.PixelData = os.urandom(2 * 512 * 512)
        image.save_as(folder / f"{number}.dcm")
    subprocess.run(["dcmqridx", folder, *folder.glob("*.dcm")], check=True)
    (folder / "pacs.cfg").write_text(
        f"HostTable BEGIN\nradask = (RADASK, 127.0.0.1, {listen_port})\nHostTable END\n"
        f"VendorTable BEGIN\nVendorTable END\nAETable BEGIN\nARCHIVE {folder} R (9, 1024mb) radask\nAETable END\n")
    pacs = subprocess.Popen(["dcmqrscp", "-s", "-dhl", "-c", folder / "pacs.cfg", port], stderr=subprocess.DEVNULL)
    time.sleep(1)
    return pacs


def add_answers(workspace, count):
    with sqlite3.connect(workspace / "workspace.sqlite") as database:
        database.executemany(
            "INSERT INTO answers (asked_at, path, file_hash, frame, picture_hash, question, model, model_hash, "
            "precision, version, candidates, warnings) VALUES ('', ?, ?, 1, ?, 'Which organ?', '', '', '', '', ?, '[]')",
            ((f"/others/{n}.dcm", f"{n:064}", f"{n:064}", " " * 400) for n in range(count)))
    database.close()


def main(slices, answers):
    seconds = defaultdict(list)

    def timed(name, *command):
        start = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        seconds[name].append(time.perf_counter() - start)

    port, listen_port = free_port(), free_port()
    with tempfile.TemporaryDirectory() as archive:
        pacs = start_pacs(Path(archive), slices, port, listen_port)
        try:
            for _ in range(3):
                with tempfile.TemporaryDirectory() as scratch:
                    at = {name: Path(scratch, name) for name in ("get", "move", "restored", "backup.zip")}
                    timed("getscu", "getscu", "-S", "-aet", "RADASK", "-aec", "ARCHIVE", "-od", scratch, "-k",
                          "0008,0052=STUDY", "-k", f"0020,000D={STUDY}", "127.0.0.1", port)
                    for method in ("get", "move"):
                        timed(method, RADASK, "--workspace", at[method], "pacs", "get", "--host", "127.0.0.1", "--port",
                              port, "--called", "ARCHIVE", "--listen-port", listen_port, "--method", method, "--study", STUDY)
                    add_answers(at["get"], answers)
                    timed("backup", RADASK, "--workspace", at["get"], "backup", at["backup.zip"])
                    timed("restore", RADASK, "--workspace", at["restored"], "restore", at["backup.zip"])
                    timed("forget", RADASK, "--workspace", at["get"], "forget", "P1")
        finally:
            pacs.kill()
    for name, times in seconds.items():
        print(f"{name:8} {statistics.median(times):6.2f} s")


main(int(sys.argv[1]), int(sys.argv[2]))
