"""One relationship: how one agent regards another."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import copysign
from statistics import fmean
from typing import NamedTuple

from greenroom.rooms.relations import rules

Ends = tuple[str, str]

DAY_MS = 86_400_000
DAILY_DECAY, CONFIDENCE_STEP, VALENCE_KEPT = 0.01, 0.02, 0.9


class Dimension(NamedTuple):
    value: float
    confidence: float = 0.5
    volatility: float = 0.3

    def moved(self, by: float) -> "Dimension":
        confidence = _within_range(self.confidence + CONFIDENCE_STEP)
        return Dimension(_within_range(self.value + by), confidence, self.volatility)

    def faded(self, days: float) -> "Dimension":
        left = max(abs(self.value) - DAILY_DECAY * self.volatility * days, 0)
        return self._replace(value=_within_range(copysign(left, self.value)))


@dataclass(frozen=True, slots=True)
class Edge:
    source: str
    target: str
    types: tuple[str, ...] = ()
    dimensions: Mapping[str, Dimension] = field(default_factory=dict)
    valence: float = 0
    interactions: int = 0
    mutable: bool = True
    """Otherwise neither talk nor time changes it."""
    touched_at: int = 0

    @property
    def ends(self) -> Ends:
        return self.source, self.target

    @property
    def values(self) -> dict[str, float]:
        return {name: dimension.value for name, dimension in self.dimensions.items()}

    @property
    def strength(self) -> float:
        weights = sum(each.confidence for each in self.dimensions.values())
        weighed = sum(abs(each.value) * each.confidence for each in self.dimensions.values())
        return _within_range(weighed / weights) if weights else 0

    def value(self, name: str) -> float:
        return self.dimensions[name].value if name in self.dimensions else 0

    def at(self, now: int) -> "Edge":
        """As time has left it. Decay begins after an idle day, and counts whole days."""
        days = (now - self.touched_at) // DAY_MS
        if days < 1 or not self.mutable:
            return self
        faded = {name: dimension.faded(days) for name, dimension in self.dimensions.items()}
        return replace(self, dimensions=faded, touched_at=self.touched_at + days * DAY_MS)

    def after(self, effect: rules.Values, now: int) -> "Edge":
        """With one event's effect added to its values, which may change its type."""
        dimensions = dict(self.dimensions)
        for name, by in effect.items():
            known = dimensions.get(name)
            dimensions[name] = known.moved(by) if known else Dimension(_within_range(by), 0.2, 0.5)
        values = {name: dimension.value for name, dimension in dimensions.items()}
        valence = VALENCE_KEPT * self.valence + (1 - VALENCE_KEPT) * fmean(effect.values())
        return replace(
            self,
            types=tuple(dict.fromkeys(rules.migrated(kind, values) for kind in self.types)),
            dimensions=dimensions,
            valence=_within_range(valence),
            interactions=self.interactions + 1,
            touched_at=now,
        )

    def with_starting(self, values: rules.Values) -> "Edge":
        """With those of the values that it lacks."""
        added = {name: Dimension(_within_range(value)) for name, value in values.items()}
        return replace(self, dimensions={**self.dimensions, **added, **self.dimensions})


def _within_range(value: float) -> float:
    """Rounded too, or six steps of .05 would pass a threshold of .3 by a float's error."""
    return round(max(-1, min(1, value)), 6) + 0.0
