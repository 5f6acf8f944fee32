"""The document of the `lesson` vertical."""

from typing import Self

from pydantic import Field, field_validator, model_validator

from greenroom.core import limits
from greenroom.core.errors import Invalid
from greenroom.core.records import Citation, Persona
from greenroom.verticals.canvas.base import Strict, require_unique, require_within
from greenroom.verticals.canvas.elements import Words
from greenroom.verticals.canvas.theme import Theme
from greenroom.verticals.canvas.themes import THEMES
from greenroom.verticals.lesson.scenes import Scene
from greenroom.verticals.slides.deck import Deck


class Lesson(Strict):
    title: Words = ""
    language: str = Field(default="en", pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}$")
    """The teaching language, as a BCP 47 tag."""
    audience: Words = ""
    theme: Theme = Field(default_factory=lambda: THEMES["daylight"])
    """When writing, the name of a built-in theme will do."""
    cast: list[Persona] = Field(default=[], max_length=limits.LESSON_AGENTS.most)
    """Who performs it, the teacher first."""
    scenes: list[Scene] = []
    findings: list[Citation] = Field(default=[], max_length=limits.LIST_ITEMS.most)
    """What a web search found, for scenes to draw on. A learner's copy has none."""

    @field_validator("theme", mode="before")
    @classmethod
    def _by_name(cls, theme: object) -> object:
        return Deck.model_validate({"theme": theme}).theme if isinstance(theme, str) else theme

    @model_validator(mode="after")
    def _bounded(self) -> Self:
        require_within(limits.LESSON_SCENES, len(self.scenes))
        require_unique((scene.id for scene in self.scenes), "scenes")
        return self

    def find(self, scene_id: str | None) -> Scene | None:
        return next((scene for scene in self.scenes if scene.id == scene_id), None)

    def scene(self, scene_id: str) -> Scene:
        if scene := self.find(scene_id):
            return scene
        raise Invalid(
            "no_such_scene",
            f"The lesson has no scene with the id {scene_id[:64]!r}.",
            "Read the lesson again: the scene may have been deleted.",
        )

    def with_scene(self, scene: Scene) -> Self:
        """The lesson with `scene` in place of the one that has its id."""
        scenes = [scene if old.id == scene.id else old for old in self.scenes]
        return self.model_copy(update={"scenes": scenes})
