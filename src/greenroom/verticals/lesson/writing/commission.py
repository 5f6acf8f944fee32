"""One scene that a model is to write, and the call in which it does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import BaseModel, Field, create_model

from greenroom.core.actions import AnyAction
from greenroom.core.errors import ModelFailed
from greenroom.core.records import Persona
from greenroom.core.roles import allowed, role_of
from greenroom.models.llm import Llm, Prompt
from greenroom.sources.reading import Passage, joined
from greenroom.studio.supplies import Supplies
from greenroom.studio.vertical import Brief
from greenroom.verticals.canvas.drafts import Form, several
from greenroom.verticals.lesson.as_slides import scene_as_slide
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.scenes import Planned, Scene
from greenroom.verticals.lesson.telling import in_full
from greenroom.verticals.lesson.writing import evidence, prompts
from greenroom.verticals.lesson.writing.wording import say
from greenroom.verticals.slides import languages
from greenroom.verticals.slides.prompts import quoted

Finish = Callable[[Scene, Lesson], Scene]
"""Gives the written scene, from the newest state of its entry and of its lesson."""

# A small model can loop inside a string for ever.
_SMALL_TOKENS = 900


def keyed(kind: Any, key: str) -> Any:
    """A field that the model knows by another key. A small one heeds keys more than the prompt."""
    return Annotated[kind, Field(alias=key)]


def unusable() -> ModelFailed:
    hint = "Ask in other words, or choose a more capable model in Settings."
    return ModelFailed("bad_reply", "The model wrote nothing that could be used.", hint)


@dataclass(frozen=True)
class Draft:
    wrote: BaseModel
    used: Sequence[Passage]

    def __getitem__(self, key: str) -> Any:
        return getattr(self.wrote, key)

    def get(self, key: str, default: Any = "") -> Any:
        return getattr(self.wrote, key, default)


@dataclass(frozen=True)
class Commission:
    lesson: Lesson
    scene: Scene
    brief: Brief
    llm: Llm
    supplies: Supplies
    request: str = ""
    """What a person wants changed."""

    @property
    def small(self) -> bool:
        return self.llm.profile.small

    @property
    def revising(self) -> bool:
        return bool(self.request) and self.scene.status == "ready"

    @property
    def classmates(self) -> list[Persona]:
        """The students, or without any, the assistants."""
        others = [each for each in self.lesson.cast if role_of(each) != "teacher"]
        return [each for each in others if role_of(each) == "student"] or others

    async def fill(self, name: str, form: Form) -> Draft:
        # Nothing is awaited before the call, so that no later scene overtakes the first.
        reading = evidence.with_findings(self.supplies.reading, self.lesson.findings)
        topic = self.request or self.brief.text
        passages = evidence.passages_for(self.scene, topic, reading, self.small)
        numbered = not self.small and any(each.citation for each in passages)
        fields = form.fields | ({"passages_used": several(int, 0, 12)} if numbered else {})
        marked = (replace(it, text=f"[{n}] {it.text}") for n, it in enumerate(passages, 1))
        asks = form.asks + "\nLast, give the numbers of the passages that you drew on." * numbered
        wrote = await self.llm.fill(
            create_model(name, **fields),
            self._prompt(quoted(joined(marked if numbered else passages)), asks),
            max_tokens=_SMALL_TOKENS if self.small else None,
        )
        if not numbered:
            return Draft(wrote, evidence.echoed(passages, str(list(dict(wrote).values()))))
        used = dict(wrote)["passages_used"]
        return Draft(wrote, [each for n, each in enumerate(passages, 1) if n in used])

    def ready(self, scene: Scene, draft: Draft, actions: Sequence[AnyAction]) -> dict[str, Any]:
        """The fields that a written scene has whatever its type."""
        teacher = next((it for it in self.lesson.cast if role_of(it) == "teacher"), None)
        rights = teacher and allowed(teacher) | {"speech", "discussion"}
        script = [action for action in actions if not rights or action.type in rights]
        cited = evidence.citations(draft.used) or (scene.citations if self.revising else [])
        script = script or [*say(scene.title or self.lesson.title)]
        done = {"status": "ready", "actions": script, "citations": cited}
        return {name: getattr(scene, name) for name in Planned.model_fields} | done

    def fallback(self, scene: Scene, lesson: Lesson) -> Scene:
        """For a reply with nothing of use in it. What a person asked to change stays as it is."""
        if self.request:
            raise unusable()
        return scene_as_slide(scene, lesson)

    def _prompt(self, source: str, asks: str) -> Prompt:
        context = prompts.order(self.brief, self.lesson.audience, self.small)
        language = languages.asked_for(self.request) or languages.name_of(self.lesson.language)
        task = [
            source + self._entry(bool(source)),
            asks,
            self.request and f"Request: {self.request}",
        ]
        return Prompt(
            prompts.rules(self.llm.profile),
            context if self.small else [*context, *prompts.plan(self.lesson)],
            "\n".join(filter(None, [*task, f"Write in {language}."])),
        )

    def _entry(self, sourced: bool) -> str:
        scene = self.scene
        if self.revising and not self.small:
            return (
                f"The scene as it is now:\n{in_full(scene, self.lesson)}\n\nChange it as requested "
                "below, and keep word for word whatever the request does not touch. The request "
                "goes before the usual form, which follows."
            )
        if self.small and sourced and scene.type != "slide":
            return scene.description  # Shown the slides' titles, it would ask about the titles.
        points = f"It covers: {'; '.join(scene.key_points)}" if scene.key_points else ""
        number = [each.id for each in self.lesson.scenes].index(scene.id) + 1
        head = (
            f'This part is "{scene.title}".'
            if self.small
            else f'Write scene {number}, "{scene.title}".'
        )
        return " ".join(filter(None, [head, scene.description, points]))
