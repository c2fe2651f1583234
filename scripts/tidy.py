#!/usr/bin/env python3
"""tidy.py BUILD FILE...: runs clang-tidy on the source files, with the commands of that build folder.

Nine tenths of clang-tidy's time on a file goes into the standard library's and Qt's headers. So files
that the build compiles together are checked together, and those headers are read once.
"""

import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from compilations import Compilation, read_compilations

BUILD = Path(sys.argv[1])


def flags_of(compilation: Compilation) -> list[str]:
    """Its compiler flags, less those that only GCC understands."""
    command = re.sub(r" -Winvalid-pch| -include \S*cmake_pch\.hxx| -o .*", "", compilation.command)
    command = re.sub(r" (-f(no-)?sanitize|--param=|-Wno-subobject)\S+", "", command)
    return shlex.split(command)[1:]


def nearness(file: Path, compilation: Compilation) -> tuple[int, int]:
    common = os.path.commonpath([file, compilation.sources[0]])
    return len(Path(common).parts), len(compilation.command.split())


def gather(files: set[Path]) -> list[tuple[list[Path], list[str]]]:
    """The groups to check, largest first, each with its flags."""
    # The generator comes last, as it has copies of some files of the core.
    compilations = sorted(read_compilations(BUILD), key=Compilation.is_of_generator)
    groups = []
    for compilation in compilations:
        if group := [source for source in compilation.sources if source in files]:
            groups.append((group, flags_of(compilation)))
            files = files - set(group)
    # These are built only by a test, in a project of their own, or by another preset.
    for file in files:
        groups.append(([file], flags_of(max(compilations, key=lambda each: nearness(file, each)))))
    return sorted(groups, key=lambda group: -sum(file.stat().st_size for file in group[0]))


def check(number: int, files: list[Path], flags: list[str]) -> bool:
    source = files[0]
    if len(files) > 1:
        source = BUILD / f"lint/group{number}.cpp"
        source.parent.mkdir(exist_ok=True)
        source.write_text("".join(f'#include "{file}" // NOLINT(bugprone-suspicious-include)\n' for file in files))
    command = ["clang-tidy-19", "--quiet", "--config-file=.clang-tidy", str(source), "--", *flags]
    # The build checks these two, and clang 19 finds a deprecated call inside libstdc++ 12's stable_sort.
    command += ["-Wno-shadow", "-Wno-deprecated-declarations"]
    if any("<rapidjson/document.h>" in file.read_text() for file in files):
        # RapidJSON 1.1 has an assignment that nothing calls and clang 19 rejects.
        command += ["-fdelayed-template-parsing", "-Wno-delayed-template-parsing-in-cxx20"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    files = {Path(name).resolve() for name in sys.argv[2:] if name.endswith(".cpp")}
    groups = gather(files)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda i: check(i, *groups[i]), range(len(groups))))
    print(f"clang-tidy: {len(files)} files in {len(groups)} groups, {passed.count(False)} with findings")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
