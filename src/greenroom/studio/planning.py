"""Verticals whose parts a model can add, and write afresh, one at a time."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Generic

from greenroom.core.errors import Invalid
from greenroom.models.llm import Llm
from greenroom.studio.vertical import Brief, Change, Doc, Vertical


@dataclass(frozen=True)
class Commission(Generic[Doc]):
    """An operation returns one to have a model write a part, in a job of its own."""

    document: Doc
    """Becomes the artifact's at once."""
    part_id: str
    wish: str = ""


class Planner(Vertical[Doc]):
    """A part that is pending while no job runs is a plan that waits, and not a failure."""

    @abstractmethod
    def plan_part(self, document: Doc, part_id: str, position: int, description: str) -> Doc:
        """The document with one more part, pending, at an index from 0."""

    @abstractmethod
    async def write_afresh(
        self, document: Doc, part_id: str, wish: str, brief: Brief, llm: Llm
    ) -> Change[Doc]:
        """Write a part from its plan, whatever its status.

        The change raises `Conflict` rather than overwrite what was edited meanwhile.
        """


def planner(vertical: Vertical[Doc]) -> Planner[Doc]:
    if not isinstance(vertical, Planner):
        message = f"A model cannot add or regenerate single parts of {vertical.manifest.name}."
        raise Invalid("cannot_plan", message, "Add a part on the stage, and change it with /edit.")
    return vertical
