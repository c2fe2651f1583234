#!/usr/bin/env python3
"""Fails if two source files define one name in one namespace. Arguments are the folders to read.

Shared libraries hide their private names from each other. In a static link, the linker keeps one of
two classes, inline functions or templates that have the same name, and says nothing.

The files of a folder are compiled together, so each also sees the file-local names of the others. A
call could then go to a neighbour's function, again with no message.
"""
import itertools
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

TOKEN = re.compile(
    r"""(?P<ignored>//[^\n]*|/\*.*?\*/|^[ \t]*\#(?:\\\n|[^\n])*)
    |R"(?P<mark>\w*)\(.*?\)(?P=mark)"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'
    |\d[\w']*|\w+|::|->|[=!<>]=|\S""",
    re.DOTALL | re.MULTILINE | re.VERBOSE)
CLOSERS = {"(": ")", "[": "]", "{": "}"}
TYPE_KEYWORDS = {"class", "struct", "union", "enum"}
BUILT_IN = {"bool", "char", "short", "int", "long", "unsigned", "float", "double", "const"}


class Brackets(list):
    """The tokens between two brackets."""

    def __init__(self, opener):
        super().__init__()
        self.opener = opener


def read(path):
    """Returns the file's tokens, nested by their brackets."""
    stack = [Brackets("{")]
    for match in TOKEN.finditer(path.read_text(encoding="utf-8")):
        token = match.group()
        if token in CLOSERS:
            stack[-1].append(Brackets(token))
            stack.append(stack[-1][-1])
        elif token == CLOSERS[stack[-1].opener] and len(stack) > 1:
            stack.pop()
        elif not match.group("ignored"):
            stack[-1].append(token)
    if len(stack) > 1:
        sys.exit(f"{path}: its brackets do not match")
    return stack[0]


def opens(token, opener):
    return isinstance(token, Brackets) and token.opener == opener


def is_macro(token):
    return isinstance(token, str) and re.fullmatch(r"I?Q_[A-Z_]+", token)


def spell(tokens):
    return " ".join(f"{token.opener}{spell(token)}{CLOSERS[token.opener]}"
                    if isinstance(token, Brackets) else token for token in tokens).replace(" :: ", "::")


def split(tokens, separators):
    """Splits outside template arguments."""
    parts, depth = [[]], 0
    for token in tokens:
        if depth == 0 and token in separators:
            parts.append([])
            continue
        if "operator" not in parts[-1][-2:]:
            depth += (token == "<") - (token == ">" and depth > 0)
        parts[-1].append(token)
    return parts


def without_prefixes(head):
    """Takes off annotations and template parameters."""
    while len(head) > 1 and is_macro(head[0]) and opens(head[1], "("):
        head = head[2:]
    while head[:2] == ["template", "<"]:
        depth = 0
        for end, token in enumerate(head):
            depth += (token == "<") - (token == ">")
            if end > 0 and depth == 0:
                break
        head = head[end + 1:]
    return head


def last_name(tokens):
    """The qualified name that the tokens end in."""
    start = tokens.index("operator") if "operator" in tokens else len(tokens) - 1
    while start > 0 and (tokens[start - 1] in ("::", "~", "<") or tokens[start] in ("::", "<", ">")):
        start -= 1
    return spell(tokens[start:])


def parameter_type(parameter):
    tokens = split(parameter, ["="])[0]
    tokens = [token for token in tokens if not opens(token, "[")]
    words = [token for token in tokens if token != "const"]
    is_named = (len(words) > 1 and isinstance(tokens[-1], str) and tokens[-1].isidentifier()
                and tokens[-1] not in BUILT_IN and tokens[-2] != "::")
    return spell(tokens[:-1] if is_named else tokens)


@dataclass(frozen=True)
class Definition:
    scope: str
    name: str
    parameters: str = ""
    is_file_local: bool = False


def definition_of(statement, scope: str, is_file_local: bool) -> Definition | None:
    """What a statement in a namespace defines."""
    has_body = opens(statement[-1], "{")
    whole = without_prefixes(statement[:-1] if has_body else statement)
    head = [token for token in split(whole, ["=", ":"])[0] if not opens(token, "[") and token != "final"]
    if not head or head[0] in ("using", "typedef", "concept", "namespace"):
        return None
    is_file_local = is_file_local or "static" in head
    if head[0] in TYPE_KEYWORDS:
        name = itertools.dropwhile(lambda token: token in TYPE_KEYWORDS or is_macro(token), head)
        return Definition(scope, spell(name), "", is_file_local) if has_body else None
    if at := next((i for i, token in enumerate(head) if opens(token, "(")), None):
        types = ", ".join(parameter_type(each) for each in split(head[at], [","]))
        return Definition(scope, last_name(head[:at]), f"({types})", is_file_local) if has_body else None
    if "extern" in head or len(head) < 2 or not isinstance(head[-1], str):
        return None
    is_constant = ("const" in head or "constexpr" in head) and "inline" not in head
    return Definition(scope, last_name(head), "", is_file_local or is_constant)


def definitions(tokens, scope: str = "", is_file_local: bool = False) -> Iterator[Definition]:
    statement = []
    for token, following in zip(tokens, [*tokens[1:], ";"]):
        if token != ";":
            statement.append(token)
        goes_on = opens(following, "{") or following in (",", "<", "*", "+", "-", ".")
        if not statement or not (token == ";" or (opens(token, "{") and not goes_on)):
            continue
        if "namespace" in statement[:2] and token != ";":
            name = spell(statement[statement.index("namespace") + 1:-1])
            yield from definitions(token, f"{scope}{name}::" if name else scope, is_file_local or not name)
        elif definition := definition_of(statement, scope, is_file_local):
            yield definition
        statement = []


def link_clashes(defined: dict[Path, set[Definition]]) -> Iterator[str]:
    files = defaultdict(list)
    for path, names in defined.items():
        for each in names:
            if not each.is_file_local and each.name != "main":
                files[each.scope + each.name + each.parameters].append(path.as_posix())
    for name, paths in sorted(files.items()):
        if len(paths) > 1:
            yield f"{name} is defined in {' and in '.join(paths)}"


def folder_clashes(defined: dict[Path, set[Definition]]) -> Iterator[str]:
    """A file-local name that a neighbour has too, or that hides a shared name which a neighbour calls."""
    shared = {each.name for names in defined.values() for each in names if not each.is_file_local}
    local = {path: {each.name for each in names if each.is_file_local and each.name.isidentifier()}
             for path, names in defined.items() if path.suffix == ".cpp"}
    for path, other in itertools.permutations(local, 2):
        if path.parent != other.parent:
            continue
        for name in sorted(local[path]):
            if name in local[other]:
                if path < other:
                    yield f"{name} is file-local in {path.as_posix()} and in {other.as_posix()}"
            elif name in shared and re.search(rf"(?<![\w.>:]){name}\(", other.read_text(encoding="utf-8")):
                yield f"{name} of {path.as_posix()} hides the one that {other.as_posix()} calls"


def main(folders: list[str]) -> None:
    paths = sorted(path for folder in folders for path in Path(folder).rglob("*") if path.suffix in (".h", ".cpp"))
    defined = {path: set(definitions(read(path))) for path in paths}
    if not any(defined.values()):
        sys.exit("No definitions were found.")
    sys.exit("\n".join([*link_clashes(defined), *folder_clashes(defined)]) or None)


if __name__ == "__main__":
    main(sys.argv[1:])
