"""Patterns that a model wrote, matched in linear time: Python's `re` could stall the server."""

import re
from collections.abc import Callable
from itertools import takewhile

from pydantic_core import SchemaError, SchemaValidator, core_schema

from greenroom.core.errors import Invalid

Matcher = Callable[[str], bool]

_GLOB_PIECE = re.compile(r"\*\*/|\*\*|\[[!^]?[^]/]+\]|\{[^{}]*\}|.", re.DOTALL)
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
_WILD = re.compile(r"[*?\[{]")


def regex(pattern: str) -> Matcher:
    """Whether it occurs in a text. Pydantic brings Rust's engine, which is also ripgrep's."""
    try:
        schema = core_schema.str_schema(pattern=pattern, regex_engine="rust-regex")
        return SchemaValidator(schema).isinstance_python
    except SchemaError as error:
        reason = str(error).splitlines()[-1].strip().rpartition("rror: ")[2].rstrip(".")
        hint = "Use ripgrep's syntax, which has no look-around or back-references."
        raise Invalid("bad_pattern", f"The pattern cannot be used: {reason}.", hint) from None


def glob(pattern: str) -> Matcher:
    """Whether a whole path, written with `/`, fits."""
    return regex(f"(?s)^{_translated(pattern)}$")


def split_glob(pattern: str) -> tuple[str, str]:
    """The plain folders that it begins with, and the rest."""
    plain = takewhile(lambda part: not _WILD.search(part), pattern.split("/")[:-1])
    start = "".join(f"{part}/" for part in plain)
    return start, pattern.removeprefix(start)


def _translated(pattern: str) -> str:
    return "".join(map(_piece, _GLOB_PIECE.findall(pattern)))


def _piece(piece: str) -> str:
    if len(piece) > 1 and piece[0] == "{":
        return f"(?:{'|'.join(map(_translated, piece[1:-1].split(',')))})"
    if len(piece) > 1 and piece[0] == "[":
        negated = piece[1] in "!^"
        members = (each if each == "-" else _literal(each) for each in piece[1 + negated : -1])
        # Web frameworks have folders named like `[id]`.
        return f"(?:[{'^' * negated}{''.join(members)}]|{''.join(map(_literal, piece))})"
    return _WILDCARDS.get(piece) or _literal(piece)


def _literal(character: str) -> str:
    return rf"\x{{{ord(character):x}}}"
