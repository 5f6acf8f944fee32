"""A project: a learner takes a role, and works through its issues in order."""

from pydantic import Field

from greenroom.core import limits
from greenroom.verticals.canvas.base import Id, Strict, short_id
from greenroom.verticals.canvas.elements import Words


class ProjectRole(Strict):
    id: Id = Field(default_factory=short_id)
    name: Words
    description: Words = ""


class Issue(Strict):
    id: Id = Field(default_factory=short_id)
    title: Words
    description: Words = ""
    criteria: Words = ""
    """What the judge requires. A learner's copy has none."""


class Project(Strict):
    brief: Words = ""
    roles: list[ProjectRole] = Field(default=[], max_length=limits.LIST_ITEMS.most)
    issues: list[Issue] = Field(default=[], max_length=limits.LIST_ITEMS.most)
