"""The format's sections for running an organisation, which a room has no use for."""

from functools import cache

from greenroom.rooms import yaml_nodes
from greenroom.rooms.universe.fields import Fields, Reader

SECTIONS = ("protocols", "governance", "resources", "evolution")

_NEUTRAL = """
protocols:
  - name: conversation
    description: The cast talks.
    states: [{name: talking, label: Talking}]
    transitions: []
governance:
  decisionModel: consensus
  permissionMatrix: []
  reviewPolicy: {mandatory: false, reviewers: [], maxRounds: 1}
"""


@cache
def neutral() -> Fields:
    """The least that the format's schema takes for those that it requires."""
    return yaml_nodes.read(_NEUTRAL).by_key()


def warn_of(read: Reader, top: Fields) -> None:
    """Once for all of them. A neutral one asks for nothing, so nothing of it is lost."""
    ignored = [
        key
        for key, value in top.items()
        if key in SECTIONS and not (key in neutral() and value.plain == neutral()[key].plain)
    ]
    if ignored:
        listed = ", ".join(f"`{key}`" for key in ignored)
        read.warn(top[ignored[0]], f"ignored in a room, but kept for export: {listed}.")
