"""Weighs the stances that one reply takes towards the same person."""

from dataclasses import dataclass, replace

from greenroom.rooms.stance import Kind

Ids = tuple[str, ...]
Place = tuple[int, int]
"""Where in the reply the evidence starts and ends."""

# How firmly a stance is shown.
PASSING, IMPLIED, STATED = 1, 2, 3


@dataclass(frozen=True, slots=True)
class Finding:
    ids: Ids
    kind: Kind
    weight: int
    place: Place
    is_plain: bool = False
    """The grammar leaves no doubt, so the judge lets it stand."""

    def opposite(self) -> "Finding":
        return replace(self, kind=side(against=self.kind != "disagreement"))

    def overrules(self, held: "Finding", *, after_but: bool) -> bool:
        """The later one wins if it is as firm, and also if it follows a "but"."""
        if after_but and self.weight > PASSING and self.kind != held.kind:
            return "disagreement" in (self.kind, held.kind) or self.weight >= held.weight
        if self.kind == held.kind or (self.kind, held.kind) == ("agreement", "collaboration"):
            return self.weight > held.weight
        return self.weight >= held.weight


def side(*, against: bool) -> Kind:
    return "disagreement" if against else "agreement"
