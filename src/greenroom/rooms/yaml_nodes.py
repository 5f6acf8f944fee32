"""Reads YAML as a person typed it: every value is text, and knows its line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from greenroom.core import limits
from greenroom.core.errors import Invalid
from greenroom.core.wire import storable
from greenroom.rooms.yaml_bounds import compose, expand

# What pasting and input methods leave behind, and the eye does not catch.
SUSPECTS = {
    "```": "Remove the ``` lines around the YAML.",
    "\t": "Indent with spaces, not tabs.",
    "\xa0": "Replace the no-break space on or just above that line with an ordinary one.",
    "：": "A key ends with an ordinary colon and a space, not with “：”.",
    "\u3000": "Indent with ordinary spaces, not full-width ones.",
}
# Such a line is valid YAML, but is read as text and not as a key.
_MISTYPED = re.compile(r"^[ -]*(?:[a-zA-Z]+(：)|([\xa0\u3000]))", re.MULTILINE)


def invalid(line: int, message: str, hint: str | None = None) -> Invalid:
    return Invalid("invalid_universe", f"Line {line}: {message}", hint)


def mistyped(text: str) -> Invalid | None:
    """The likely reason why a file has not the shape that its author sees."""
    if (found := _MISTYPED.search(text)) is None:
        return None
    line = text.count("\n", 0, found.start()) + 1
    return invalid(line, "this is not read as a key.", SUSPECTS[found[1] or found[2]])


@dataclass(frozen=True)
class Value:
    node: yaml.Node

    @property
    def line(self) -> int:
        return self.node.start_mark.line + 1

    @property
    def text(self) -> str | None:
        """As written, so that `007` and `no` stay what they are. None for a list or a mapping."""
        if not isinstance(self.node, yaml.ScalarNode):
            return None
        return "" if self.node.tag.endswith(":null") else storable(self.node.value).strip()

    @property
    def items(self) -> "list[Value] | None":
        """A list's entries, less empty ones."""
        if not isinstance(self.node, yaml.SequenceNode):
            return None
        return [value for value in map(Value, self.node.value) if value.text != ""]

    def pairs(self) -> "Iterator[tuple[Value, Value]]":
        if isinstance(self.node, yaml.MappingNode):
            yield from ((Value(key), Value(value)) for key, value in self.node.value)

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.node, yaml.MappingNode)

    @property
    def plain(self) -> object:
        """As dictionaries, lists and texts."""
        if self.is_mapping:
            return {key.text: value.plain for key, value in self.pairs()}
        return self.text if self.items is None else [each.plain for each in self.items]

    def by_key(self) -> "dict[str, Value]":
        """A mapping's values by key, in lower case, without the empty ones."""
        return {(key.text or "").lower(): value for key, value in self.pairs() if value.text != ""}


def read(text: str) -> Value:
    limits.UNIVERSE_BYTES.check(len(text.encode()))
    try:
        documents = [each for each in map(Value, compose(text)) if each.text != ""]
        if not documents:
            raise invalid(1, "the file is empty.")
        if len(documents) > 1:
            raise invalid(documents[1].line, "a second YAML document begins.", "Keep only one.")
        expand(documents[0].node)
    except yaml.MarkedYAMLError as error:
        raise _explained(error, text) from None
    except yaml.reader.ReaderError as error:
        raise invalid(text.count("\n", 0, error.position) + 1, f"{error.reason}.") from None
    except RecursionError:
        message = f"The file is nested too deeply. {limits.UNIVERSE_DEPTH}"
        raise Invalid("invalid_universe", message) from None
    return documents[0]


def _explained(error: yaml.MarkedYAMLError, text: str) -> Invalid:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    began = error.context_mark.line + 1 if error.context_mark else line
    context = f", {error.context} that begins on line {began}" if began != line else ""
    nearby = "".join(text.split("\n")[max(began - 2, 0) : line])
    hints = (hint for mark, hint in SUSPECTS.items() if mark in nearby)
    hint = next(hints, "Check the indentation, and put text that holds a colon in quotes.")
    return invalid(line, f"{error.problem}{context}.", hint)
