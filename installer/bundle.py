"""Copies what programs need from their conda environment, with the licences: bundle.py ENVIRONMENT FOLDER PROGRAM..."""

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

# These are opened by name while the programs run, so ldd does not list them.
OPENED_LATER = (
    "lib/qt6/plugins/iconengines/libqsvgicon.so",
    "lib/qt6/plugins/imageformats/libq[jst][pvi]*.so",  # JPEG, SVG, TIFF
    "lib/qt6/plugins/platforminputcontexts/*.so",
    "lib/qt6/plugins/platforms/libqoffscreen.so",
    "lib/qt6/plugins/platforms/libqxcb.so",
    "lib/qt6/plugins/sqldrivers/libqsqlite.so",
    "lib/qt6/plugins/tls/libqopensslbackend.so",
    "lib/qt6/plugins/xcbglintegrations/libqxcb-glx-integration.so",
    "lib/libmkl_avx*.so.*",
    "lib/libmkl_def.so.*",
    "lib/libmkl_mc3.so.*",
    "lib/libmkl_intel_thread.so.*",
    "lib/libmkl_vml_*.so.*",
    "lib/libcaffe2_nvrtc.so",
    "lib/libcudnn_*.so.?",
    "lib/libnvrtc-builtins.so.*.?",
    "lib/libtorch_cuda_linalg.so",
)
DATA = {
    "share/dcmtk-*/dicom.dic": "dcmtk",
    "share/dcmtk-*/private.dic": "dcmtk",
    "share/dcmtk-*/csmapper": "dcmtk",
    "share/dcmtk-*/esdb": "dcmtk",
    "fonts/DejaVuSans.ttf": "fonts",
}


def libraries_of(programs: Iterable[Path], environment: Path) -> set[Path]:
    """What lies outside the environment is the C library or a driver, and stays the system's."""
    listing = subprocess.run(["ldd", *programs], capture_output=True, text=True, check=True).stdout
    paths = [Path(found) for found in re.findall(r"=> (/.*) \(0x", listing)]
    return {path.parent.resolve() / path.name for path in paths if path.resolve().is_relative_to(environment)}


def link_other_names(libraries: set[Path], environment: Path, folder: Path) -> None:
    """ldd lists a file once, though it may be asked for by several names, as MKL is for BLAS and LAPACK."""
    copies = {path.resolve(): path.name for path in libraries}
    for name in environment.glob("lib/*.so.*"):
        if name.resolve() in copies and not (folder / name.name).exists():
            (folder / name.name).symlink_to(copies[name.resolve()])


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, dirs_exist_ok=True)
    else:
        target.unlink(missing_ok=True)  # a running radask keeps the old file
        shutil.copy(source, target)


def copy_licences(files: set[Path], environment: Path, folder: Path) -> None:
    names = {str(file.resolve().relative_to(environment)) for file in files}
    rows = ["| Package | Version | Licence |", "|---|---|---|"]
    for record in sorted(environment.glob("conda-meta/*.json")):
        package = json.loads(record.read_text(encoding="utf-8"))
        if package["name"] != "pydicom" and names.isdisjoint(package["files"]):
            continue
        rows.append(f"| {package['name']} | {package['version']} | {package['license']} |")
        unpacked = Path(package["extracted_package_dir"])
        if not unpacked.is_dir():
            sys.exit(f"The licence of {package['name']} went with {unpacked}. Delete {environment}, and start again.")
        if (texts := unpacked / "info/licenses").is_dir():
            copy(texts, folder / package["name"])
    introduction = (
        "# Third-party software\n\nThese are conda-forge's builds, unchanged and dynamically linked. Each package's recipe "
        "at https://github.com/conda-forge\nnames its source. Their licence texts are in the folders beside this file.\n\n"
    )
    (folder / "README.md").write_text(introduction + "\n".join(rows) + "\n", encoding="utf-8")


def main(environment: Path, folder: Path, *programs: Path) -> None:
    later = {path for pattern in OPENED_LATER for path in environment.glob(pattern)}
    libraries = libraries_of([*programs, *later], environment)
    targets = {path: Path("lib", path.name) for path in libraries}
    targets |= {path: path.relative_to(environment) for path in later}
    for pattern, name in DATA.items():
        targets |= {path: Path("share/radask", name, path.name) for path in environment.glob(pattern)}
    for source, target in targets.items():
        copy(source, folder / target)
    link_other_names(libraries, environment, folder / "lib")
    copy_licences(set(targets), environment, folder / "share/radask/licences")


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
