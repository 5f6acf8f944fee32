"""What each agent is in a class, and which actions that allows it."""

from greenroom.core.actions import ACTION_TYPES
from greenroom.core.records import ClassRole, Persona

BOARD_ACTIONS = frozenset(name for name in ACTION_TYPES if name.startswith("wb_"))

# Casts that were stored before agents had roles are known by their ids.
_DEFAULT_ROLES: dict[str, ClassRole] = {"default-1": "teacher", "default-2": "assistant"}


def role_of(persona: Persona) -> ClassRole:
    return persona.role or _DEFAULT_ROLES.get(persona.id, "student")


def allowed(persona: Persona) -> set[str]:
    """The types of the actions that it may take. Everyone speaks."""
    if persona.allowed_actions is not None:
        return {"speech", *persona.allowed_actions} & ACTION_TYPES.keys()
    return set(ACTION_TYPES) if role_of(persona) == "teacher" else {"speech", *BOARD_ACTIONS}
