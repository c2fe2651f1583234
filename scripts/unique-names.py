#!/usr/bin/env python3
"""Fails if two source files define one name in one namespace. Arguments are the folders to read.

Shared libraries hide their private names from each other. In a static link, the linker keeps one of
two classes, inline functions or templates that have the same name, and says nothing.
"""
import itertools
import re
import sys
from collections import defaultdict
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


def defined_name(statement):
    """What a statement in a namespace defines for the linker, or None."""
    has_body = opens(statement[-1], "{")
    whole = without_prefixes(statement[:-1] if has_body else statement)
    head = [token for token in split(whole, ["=", ":"])[0] if not opens(token, "[") and token != "final"]
    if not head or "static" in head or head[0] in ("using", "typedef", "concept", "namespace"):
        return None
    if head[0] in TYPE_KEYWORDS:
        name = itertools.dropwhile(lambda token: token in TYPE_KEYWORDS or is_macro(token), head)
        return spell(name) if has_body else None
    if at := next((i for i, token in enumerate(head) if opens(token, "(")), None):
        types = ", ".join(parameter_type(each) for each in split(head[at], [","]))
        return f"{last_name(head[:at])}({types})" if has_body else None
    is_local = ("const" in head or "constexpr" in head) and "inline" not in head
    return None if is_local or "extern" in head or len(head) < 2 else last_name(head)


def definitions(tokens, scope):
    statement = []
    for token, following in zip(tokens, [*tokens[1:], ";"]):
        if token != ";":
            statement.append(token)
        goes_on = opens(following, "{") or following in (",", "<", "*", "+", "-", ".")
        if not statement or not (token == ";" or (opens(token, "{") and not goes_on)):
            continue
        if "namespace" in statement[:2] and token != ";":
            if name := spell(statement[statement.index("namespace") + 1:-1]):
                yield from definitions(token, f"{scope}{name}::")
        elif name := defined_name(statement):
            yield scope + name
        statement = []


def main(folders):
    files = defaultdict(set)
    for folder in folders:
        for path in [*Path(folder).rglob("*.h"), *Path(folder).rglob("*.cpp")]:
            for name in definitions(read(path), ""):
                files[name].add(path.as_posix())
    if not files:
        sys.exit("No definitions were found.")
    clashes = [f"{name} is defined in {' and in '.join(sorted(paths))}"
               for name, paths in sorted(files.items()) if len(paths) > 1 and not name.startswith("main(")]
    sys.exit("\n".join(clashes) or None)


if __name__ == "__main__":
    main(sys.argv[1:])
