"""The numbers of relationships: where each type starts, what moves it, and what it becomes."""

from collections.abc import Mapping

from greenroom.core.relations import Cause

Values = Mapping[str, float]

STARTING: dict[str, Values] = {
    "superior": {"trust": 0.5, "authority": 0.8, "accountability": 0.6},
    "subordinate": {"trust": 0.5, "authority": -0.8, "dependence": 0.6},
    "peer": {"trust": 0.5, "affinity": 0.4, "respect": 0.5},
    "competitive": {"trust": 0.2, "rivalry": 0.5, "respect": 0.3},
    "ally": {"trust": 0.6, "affinity": 0.5, "loyalty": 0.4},
    "rival": {"trust": -0.2, "rivalry": 0.7, "respect": 0.4},
    "mentor": {"trust": 0.6, "authority": 0.5, "knowledge_transfer": 0.7, "respect": 0.6},
    "advisor": {"trust": 0.5, "influence": 0.6, "respect": 0.6},
    "reviewer": {"trust": 0.5, "authority": 0.4, "rigor": 0.6},
    "delegate": {"trust": 0.5, "authority": 0.4, "reliability": 0.5},
    "serves": {"trust": 0.5, "loyalty": 0.7, "devotion": 0.5},
    "collaborates": {"trust": 0.5, "synergy": 0.4, "communication": 0.5},
    "supervises": {"trust": 0.5, "authority": 0.7, "empowerment": 0.4},
    "audits": {"trust": 0.4, "authority": 0.5, "transparency": 0.6},
}
SYNONYMS = {"competes": "competitive", "advises": "advisor"}
USUAL_WEIGHT = 0.5

EFFECTS: dict[Cause, Values] = {
    "chat.agreement": {"trust": 0.05, "affinity": 0.03},
    "chat.disagreement": {"rivalry": 0.03, "respect": 0.01},
    "chat.collaboration": {"trust": 0.03, "synergy": 0.05},
    "chat.consensus": {"trust": 0.02, "synergy": 0.02, "affinity": 0.01},
}

# A type, what it becomes, the values that must be exceeded, and those that must not be reached.
_MIGRATIONS: tuple[tuple[str, str, Values, Values], ...] = (
    ("peer", "ally", {"trust": 0.7, "affinity": 0.6}, {}),
    ("peer", "competitive", {}, {"trust": 0, "respect": 0.2}),
    ("ally", "rival", {}, {"trust": -0.2}),
    ("ally", "peer", {"trust": 0.1}, {"loyalty": 0.1}),
    ("competitive", "rival", {"rivalry": 0.8}, {"trust": -0.1}),
    ("competitive", "peer", {"respect": 0.5}, {"rivalry": 0.15}),
    ("rival", "ally", {"trust": 0.5}, {"rivalry": 0.2}),
)


def spelled(name: str) -> str:
    """A type or a dimension as it is kept: `Knowledge transfer` is `knowledge_transfer`."""
    return "_".join(name.lower().split())


def type_of(name: str) -> str:
    return SYNONYMS.get(spelled(name), spelled(name))


def starting(kind: str, weight: float | None = None) -> Values:
    weight = USUAL_WEIGHT if weight is None else weight
    if not kind:
        return {"affinity": 0.8 * weight, "trust": 0.6 * weight}
    return STARTING.get(kind, {kind: weight})


def migrated(kind: str, values: Values) -> str:
    """The type that these values call for. It stays where it would only change straight back."""
    after = _next(kind, values)
    return kind if _next(after, values) == kind else after


def _next(kind: str, values: Values) -> str:
    """A dimension that is missing meets no condition: new allies have no loyalty to lose."""
    for before, after, over, under in _MIGRATIONS:
        if before == kind and values.keys() >= {*over, *under}:
            high = all(values[name] > least for name, least in over.items())
            if high and all(values[name] < most for name, most in under.items()):
                return after
    return kind
