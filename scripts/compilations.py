"""Reads a build folder's compile_commands.json, for the scripts of scripts/lint."""

import json
import re
import shlex
from pathlib import Path
from typing import NamedTuple


class Compilation(NamedTuple):
    # Several, in a unity build.
    sources: list[Path]
    command: str
    output: Path

    def is_of_generator(self) -> bool:
        return "inspeqt-gen.dir" in self.output.parts


def read_compilations(build: Path) -> list[Compilation]:
    """Those of the project's own sources, without what the build writes."""
    found = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        names = re.findall(r'#include "(.+)"', file.read_text()) if file.parent.name == "Unity" else [file]
        sources = [Path(name).resolve() for name in names]
        sources = [source for source in sources if not source.is_relative_to(build.resolve())]
        if sources:
            words = shlex.split(entry["command"])
            output = Path(entry["directory"], words[words.index("-o") + 1])
            found.append(Compilation(sources, entry["command"], output))
    return found
