#!/usr/bin/env python3
"""tidy.py BUILD FILE...: runs clang-tidy on the source files, with the commands of that build folder.

Nine tenths of clang-tidy's time on a file goes into the standard library's and Qt's headers. So the
files of a target are checked together, in lumps that read those headers once.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

BUILD = Path(sys.argv[1])
MOST_FILES_IN_A_LUMP = 12

# What a line that is not indented declares. Files that share such a name cannot share a lump.
DECLARATION = re.compile(
    r"^(?:class|struct|enum class|using) (?!namespace)(?P<type>\w+)\b(?!::)(?P<alias> = .*;)?"
    r"|^[\w\[][^(={;\n]*[ *&](?P<value>\w+)(?:\(| =|\[|\{)",
    re.MULTILINE,
)
FIXTURE_NAMESPACE = re.compile(r"^using namespace (?!inspeqt;|Qt::)(.*);", re.MULTILINE)


@dataclass
class Lump:
    flags: tuple[str, ...]
    files: list[Path] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)


def flags_by_file() -> dict[Path, tuple[str, ...]]:
    """Each file's compiler flags, less GCC's precompiled header and sanitizers."""
    found: dict[Path, tuple[str, ...]] = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        command = re.sub(r" -Winvalid-pch| -include \S*cmake_pch\.hxx| -o .*", "", entry["command"])
        command = re.sub(r" (-f(no-)?sanitize|--param=)\S+", "", command)
        found[Path(entry["file"]).resolve()] = tuple(shlex.split(command)[1:])
    return found


def declarations(file: Path) -> dict[str, str]:
    """Each name that the file declares, with the text of an alias, which may be repeated."""
    text = file.read_text()
    names = {m["type"] or m["value"]: m["alias"] or str(file) for m in DECLARATION.finditer(text)}
    # Tests open the namespaces of their fixtures, whose names may clash.
    if "tests" in file.relative_to(Path.cwd()).parts:
        names["using namespace"] = " ".join(FIXTURE_NAMESPACE.findall(text))
    return names


def agree(a: dict[str, str], b: dict[str, str]) -> bool:
    return all(a[name] == b[name] for name in a.keys() & b.keys())


def gather(files: list[Path]) -> list[Lump]:
    known = flags_by_file()
    lumps: list[Lump] = []
    for file in files:
        # Some files are built only by a test, in a project of their own.
        flags = known.get(file) or max(known.items(), key=lambda item: nearness(file, *item))[1]
        if "<rapidjson/document.h>" in file.read_text():
            # RapidJSON 1.1 has an assignment that nothing calls and clang 19 rejects.
            flags += ("-fdelayed-template-parsing", "-Wno-delayed-template-parsing-in-cxx20")
        names = declarations(file)
        for lump in lumps:
            if lump.flags == flags and len(lump.files) < MOST_FILES_IN_A_LUMP and agree(lump.names, names):
                break
        else:
            lump = Lump(flags)
            lumps.append(lump)
        lump.files.append(file)
        lump.names |= names
    return sorted(lumps, key=lambda lump: -len(lump.files))


def nearness(file: Path, other: Path, flags: tuple[str, ...]) -> tuple[int, int]:
    return len(Path(os.path.commonpath([file, other])).parts), len(flags)


def tidy(source: Path, flags: tuple[str, ...]) -> subprocess.CompletedProcess[str]:
    command = ["clang-tidy-19", "--quiet", "--config-file=.clang-tidy", str(source), "--", *flags]
    # The build checks these two. Here one file of a lump may shadow another's names, and clang 19
    # finds a deprecated call inside libstdc++ 12's stable_sort.
    command += ["-Wno-shadow", "-Wno-deprecated-declarations"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def check(name: str, files: list[Path], flags: tuple[str, ...]) -> bool:
    source = files[0]
    if len(files) > 1:
        source = BUILD / f"lint/lump{name}.cpp"
        source.parent.mkdir(exist_ok=True)
        includes = (f'#include "{file}" // NOLINT(bugprone-suspicious-include)\n' for file in files)
        source.write_text("".join(includes))
    result = tidy(source, flags)
    clash = re.search(r"/.*\[clang-diagnostic-.*", result.stdout)
    if clash and len(files) > 1:
        print(f"A lump is checked in halves, because together: {clash[0]}", flush=True)
        half = len(files) // 2
        return all([check(f"{name}a", files[:half], flags), check(f"{name}b", files[half:], flags)])
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    files = [Path(name).resolve() for name in sys.argv[2:] if name.endswith(".cpp")]
    lumps = gather(files)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda i: check(str(i), lumps[i].files, lumps[i].flags), range(len(lumps))))
    print(f"clang-tidy: {len(files)} files in {len(lumps)} lumps, {passed.count(False)} with findings")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
