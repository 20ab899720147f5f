"""Runs clang-format and clang-tidy on all C++ code: lint.py CACHE_FOLDER

clang-tidy is slow, so a file that passed is skipped until it, a project header that it includes, or the
settings change.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FOLDERS = ("inference", "training", "app", "ui", "tests")
SETTINGS = (Path(".clang-tidy"), Path("environment.yml"))
DATABASE = Path("build/compile_commands.json")
NEEDS_CUDA = Path("inference/kernels/cuda.cpp")
LEVEL = "-O2"  # some files are built with -O3, but clang wants one level for a precompiled header and its users
PROJECT_INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)


def files_named(pattern: str) -> list[Path]:
    return sorted(path for folder in FOLDERS for path in Path(folder).rglob(pattern))


def with_includes(path: Path, found: set[Path]) -> set[Path]:
    if path not in found and path.is_file():
        found.add(path)
        for name in PROJECT_INCLUDE.findall(path.read_text(encoding="utf-8")):
            with_includes(Path(name), found)
    return found


def precompile(entry: dict[str, str]) -> None:
    """clang cannot read GCC's precompiled header, and takes its own from beside it."""
    header = entry["file"].removesuffix(".cxx")
    compiler, *options = shlex.split(entry["command"].partition(" -Winvalid-pch")[0])
    options += [f"--target={Path(compiler).name.removesuffix('-g++')}", LEVEL, "-w", "-fpch-instantiate-templates"]
    subprocess.run(["clang++-22", *options, "-x", "c++-header", header, "-o", f"{header}.pch"], check=True)


def mark_of(source: Path) -> str:
    inputs = sorted(with_includes(source, set(SETTINGS)))
    return hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).hexdigest()


def is_tidy(source: Path, passed: Path) -> bool:
    # RapidCheck's headers use what C++23 deprecates. The build still checks our own code for that.
    extra = ["--extra-arg=-Wno-deprecated-declarations", f"--extra-arg={LEVEL}"]
    command = ["clang-tidy", "-p", DATABASE.parent, "--quiet", *extra, source]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode == 0:
        passed.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main(cache: Path) -> int:
    cache.mkdir(parents=True, exist_ok=True)
    entries = json.loads(DATABASE.read_text(encoding="utf-8"))
    sources = files_named("*.cpp")
    formatting = subprocess.run(["clang-format", "--dry-run", "--Werror", *sources, *files_named("*.h")])
    print(f"clang-format: {'failed' if formatting.returncode else 'clean'}", flush=True)
    if not any(entry["file"].endswith(str(NEEDS_CUDA)) for entry in entries):
        print(f"clang-tidy: skipping {NEEDS_CUDA}, whose headers come only with libtorch's CUDA build")
        sources.remove(NEEDS_CUDA)
    changed = {source: mark for source in sources if not (mark := cache / mark_of(source)).exists()}
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(precompile, (entry for entry in entries if changed and entry["file"].endswith(".hxx.cxx"))))
        untidy = list(pool.map(is_tidy, changed.keys(), changed.values())).count(False)
    print(f"clang-tidy: {untidy} of {len(sources)} files have findings")
    return int(formatting.returncode != 0 or untidy > 0)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
