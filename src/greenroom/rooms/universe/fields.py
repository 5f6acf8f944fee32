"""Takes typed values from a file's mappings, and notes what it leaves out."""

import math
from dataclasses import dataclass, field

from greenroom.core.phrase import clip
from greenroom.rooms import yaml_nodes
from greenroom.rooms.yaml_nodes import Value, invalid

Fields = dict[str, Value]

MOST_WARNINGS = 50
FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass
class Reader:
    source: str
    _warnings: list[tuple[int, str]] = field(default_factory=list)

    @property
    def warnings(self) -> list[str]:
        """In the file's order."""
        distinct = sorted(dict.fromkeys(self._warnings), key=lambda each: each[0])
        return [f"Line {line}: {message}" for line, message in distinct[:MOST_WARNINGS]]

    def warn(self, value: Value, message: str) -> None:
        self._warnings.append((value.line, message))

    def ignore(self, value: Value, why: str) -> None:
        self.warn(value, f"{why}, and was ignored.")

    def fields(self, value: Value, known: str) -> Fields:
        """A mapping's values by key, in lower case, without the empty ones."""
        if not value.is_mapping:
            misshapen = invalid(value.line, "expected `key: value` lines here.")
            raise yaml_nodes.mistyped(self.source) or misshapen
        fields = {}
        for key, item in value.pairs():
            name = (key.text or "").lower()
            if name not in known.split():
                self.ignore(key, f"`{clip(name, 50)}` is not a known key")
            elif item.text != "":
                if name in fields and name in ("agents", "id"):
                    raise invalid(key.line, f"`{name}` is given twice.", "Is a `-` missing?")
                fields[name] = item
        return fields

    def text(self, fields: Fields, key: str) -> str:
        if key in fields and fields[key].text is None:
            self.ignore(fields[key], f"`{key}` should be text")
        return (fields[key].text or "") if key in fields else ""

    def texts(self, fields: Fields, key: str) -> list[str]:
        texts = []
        for item in entries(fields, key):
            # YAML takes an unquoted `- Tone: calm` for a mapping.
            pairs = [f"{k.text}: {v.text}" for k, v in item.pairs() if k.text and v.text]
            if found := [item.text] if item.text else pairs:
                texts += found
            else:
                self.ignore(item, f"each of `{key}` should be text")
        return texts

    def number(self, value: Value | None, what: str, least: int = 0) -> float | None:
        """From `least` to 1."""
        if value is None:
            return None
        try:
            number = float(value.text or "")
        except ValueError:
            number = math.nan
        if least <= number <= 1:
            return number
        self.ignore(value, f"{what} should be a number from {least} to 1")
        return None

    def flag(self, fields: Fields, key: str, *, default: bool) -> bool:
        value = fields.get(key.lower())
        if value is None:
            return default
        if (word := (value.text or "").lower()) not in FLAGS:
            self.ignore(value, f"`{key}` should be `true` or `false`")
        return FLAGS.get(word, default)


def entries(fields: Fields, key: str) -> list[Value]:
    """One value without its dash is a list of one."""
    if key not in fields:
        return []
    items = fields[key].items
    return [fields[key]] if items is None else items
