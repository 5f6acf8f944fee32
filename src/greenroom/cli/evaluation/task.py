"""A thing that someone might ask for, and what must be true afterwards."""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from greenroom.core.wire import Json


@dataclass(frozen=True, kw_only=True)
class Outcome:
    before: Json
    document: Json
    rows: Mapping[str, list[Json]]
    """As the JSON export has them."""
    renderer: str
    reply: str
    """What the agent said."""


@dataclass(frozen=True, kw_only=True)
class Task:
    name: str
    """`<vertical>.<what>`."""
    words: str
    """Said to the agent."""
    command: str = ""
    """Sent instead where the model cannot call tools, as its user would."""
    checks: Mapping[str, Callable[[Outcome], object]]
    """By what each expects. All must be true."""
    start: Json | None = None
    """The document that is open beforehand."""
    rows: Mapping[str, Sequence[Json]] = field(default_factory=dict)

    @property
    def vertical(self) -> str:
        return self.name.partition(".")[0]


def says(value: object, pattern: str) -> bool:
    return bool(re.search(pattern, json.dumps(value, ensure_ascii=False), re.IGNORECASE))


def labelled(fields: Iterable[Json], pattern: str, *types: str) -> list[Json]:
    """Those whose name or label fits, and which are of one of the types, if any are given."""
    fitting = (each for each in fields if says([each["label"], each["name"] or ""], pattern))
    return [each for each in fitting if not types or each["type"] in types]
