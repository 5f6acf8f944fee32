"""The first round of generation: one call that plans the lesson, beside one for its cast."""

import asyncio
import re
from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, create_model

from greenroom.core import limits
from greenroom.core.errors import ModelFailed
from greenroom.core.phrase import clip
from greenroom.core.wire import Json
from greenroom.models.llm import Llm, Prompt
from greenroom.studio.supplies import Supplies
from greenroom.studio.vertical import Brief
from greenroom.verticals.canvas.cleaning import clean_heading
from greenroom.verticals.canvas.drafts import one_of
from greenroom.verticals.canvas.themes import THEMES
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.writing import casting, evidence, prompts
from greenroom.verticals.lesson.writing.plans import FullPlan, Plan
from greenroom.verticals.lesson.writing.short_plans import ShortPlan
from greenroom.verticals.slides import languages
from greenroom.verticals.slides.prompts import quoted

_SOURCE_CHARS = {True: 1_700, False: 60_000}
"""By whether the model is small."""
# As in "Year 9 Science Lesson: Our Environment".
_LABEL = re.compile(r"^(?:[\w-]+ ){0,4}lesson(?: plan| \d+)?: ", re.IGNORECASE)
# The connection has already retried whatever else may pass.
_WORTH_RETRYING = ("bad_reply", "model_silent")


async def outline(brief: Brief, llm: Llm, supplies: Supplies) -> Lesson:
    limits.GENERATED_PARTS.check(brief.parts or 0)
    language = languages.evident(brief.text) or "the language of the topic"
    inventing = None
    if casting.wants_own_cast(brief, llm):
        inventing = asyncio.create_task(casting.generated_cast(brief, language, llm))
    try:
        lesson = await _planned(brief, language, llm, supplies)
        cast = await inventing if inventing else None
    finally:
        if inventing:
            inventing.cancel()
    cast = cast or casting.preset_cast(supplies.cast, brief.agent_ids, lesson.language)
    return lesson.model_copy(update={"cast": cast})


async def _planned(brief: Brief, language: str, llm: Llm, supplies: Supplies) -> Lesson:
    small, findings = llm.profile.small, await evidence.search_web(brief, supplies)
    reading = evidence.with_findings(supplies.reading, findings)
    plan: Plan = ShortPlan(brief) if small else FullPlan(brief, supplies, sourced=bool(reading))
    form = plan.form()
    source = quoted(reading.overview(brief.text, _SOURCE_CHARS[small]))
    prompt = Prompt(
        prompts.rules(llm.profile),
        prompts.order(brief, brief.audience, small),
        f"{source}{form.asks}\nWrite in {language}.",
    )
    names = languages.choices(brief.text, small=small)
    fields: dict[str, Any] = {"language": one_of(*names), "title": str, **form.fields}
    schema = create_model("LessonOutline", **fields, theme=one_of(*THEMES))
    wrote = dict(await _persisting(llm, schema, prompt, plan, _sketcher(plan, supplies)))
    title = clip(
        _LABEL.sub("", clean_heading(wrote["title"])) or brief.text, limits.NAME_CHARS.most
    )
    return Lesson(
        title=title,
        language=languages.TAGS[wrote["language"]],
        audience=brief.audience,
        theme=wrote["theme"],
        scenes=plan.scenes(title, wrote),
        findings=findings,
    )


async def _persisting(
    llm: Llm, schema: type[BaseModel], prompt: Prompt, plan: Plan, progress: Callable[[Json], None]
) -> BaseModel:
    attempts = limits.MODEL_ATTEMPTS.most
    while True:
        try:
            return await llm.fill(schema, prompt, max_tokens=plan.tokens, progress=progress)
        except ModelFailed as failure:
            attempts -= 1
            if not attempts or failure.code not in _WORTH_RETRYING:
                raise


def _sketcher(plan: Plan, supplies: Supplies) -> Callable[[Json], None]:
    """Shows the titles so far, whenever there is one more."""
    shown: list[str] = []

    def progress(reply: Json) -> None:
        entries = reply.get(plan.key)
        entries = [reply, *(entries if isinstance(entries, list) else ())]
        written = (entry.get("title") if isinstance(entry, dict) else entry for entry in entries)
        titles = [
            clip(clean_heading(title), limits.NAME_CHARS.most)
            for title in written
            if isinstance(title, str)
        ]
        if supplies.sketch and titles and titles != shown:
            shown[:] = titles
            supplies.sketch(titles)

    return progress
