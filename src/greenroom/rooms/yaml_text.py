"""Writes YAML for a person to read and edit."""

import re
import sys

import yaml

from greenroom.rooms.yaml_nodes import Value

LINE_CHARS = 100
NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


class Inline(dict[str, object]):
    """A mapping that is written on one line."""


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def ignore_aliases(self, data: object) -> bool:
        return True

    def choose_scalar_style(self) -> str:
        """Double quotes only where there is no other way, since they escape emoji."""
        event = self.event
        assert isinstance(event, yaml.ScalarEvent)
        if NEEDS_ESCAPE.search(event.value):
            return '"'
        if self.flow_level or self.simple_key_context:
            if "\n" in event.value:
                return '"'
        elif "\n" in event.value or len(event.value) > LINE_CHARS:
            return "|"
        event.style = event.style and "'"
        return super().choose_scalar_style()


_Dumper.add_representer(Value, lambda _, value: value.node)
_Dumper.add_representer(
    Inline, lambda dumper, data: dumper.represent_mapping("tag:yaml.org,2002:map", data, True)
)
# Text such as `089` and `1e3` is a number to readers of YAML 1.2, and so needs quotes.
_Dumper.add_implicit_resolver(
    "tag:yaml.org,2002:float",
    re.compile(r"(?:[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?|0o\d+)$"),
    list("-+.0123456789"),
)


def write(data: object) -> str:
    """A `Value` in it is written as it was read."""
    return yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=sys.maxsize)
