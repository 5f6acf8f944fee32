"""Rewriting one slide as a person asks, with no tool calling."""

import json
import re

from pydantic import create_model

from greenroom.models.llm import Llm, Prompt
from greenroom.studio.vertical import Change
from greenroom.verticals.canvas.cleaning import clean_line
from greenroom.verticals.canvas.compose import rewrite, settle_slide
from greenroom.verticals.canvas.content import read_content
from greenroom.verticals.canvas.drafts import draft_schema, form, one_of, read_draft, several
from greenroom.verticals.canvas.elements import Paragraph, TextElement
from greenroom.verticals.canvas.layouts import LAYOUTS
from greenroom.verticals.canvas.markup import to_markup, to_runs
from greenroom.verticals.canvas.motifs import motif_for
from greenroom.verticals.canvas.slide import LayoutName, Slide
from greenroom.verticals.slides import languages, prompts
from greenroom.verticals.slides.deck import Deck
from greenroom.verticals.slides.writing import illustrated

_NAMES: dict[LayoutName, str] = {
    "chart": r"(?:\w+ )?(?:chart|graph)|图表|[柱饼折条环][状线形]?图",
    "table": r"table|表格",
    "columns": r"columns|comparison|两栏|对比",
    "cards": r"cards|卡片",
    "steps": r"steps|timeline|步骤|时间线|时间轴",
    "numbers": r"big numbers|大数字",
    "picture": r"picture|image|illustration|图片|插图|配图",
    "formula": r"formula|equation|公式",
    "code": r"code|代码",
    "statement": r"quote|quotation|statement|引言|金句",
    "bullets": r"bullets|bullet points|list|列表",
}
_BECOMES = (
    r"(?:^|\b(?:into|as|to|use|add|with|it|this|show) |[成为用加])(?:an? |two |\w+ |一[个张])?"
)


def _named_layout(instruction: str) -> LayoutName | None:
    """The layout in a request such as "turn this into a table"."""
    for layout, names in _NAMES.items():
        if re.search(rf"{_BECOMES}(?:{names})(?![a-z])", instruction, re.IGNORECASE):
            return layout
    return None


def _prompt(deck: Deck, shown: object, instruction: str, llm: Llm, wanted: str) -> Prompt:
    asked = languages.asked_for(instruction)
    language = f"Write in {asked}." if asked else prompts.language_of(deck)
    context = [f"Topic: {deck.title}", language, f"Slide: {json.dumps(shown, ensure_ascii=False)}"]
    return Prompt(prompts.rules(llm.profile), context, f"{wanted}\nRequest: {instruction}")


def _shown(slide: Slide, small: bool) -> dict[str, object]:
    content = read_content(slide).model_dump(exclude_defaults=True, exclude={"picture", "emoji"})
    return content if small else {**content, "speaker_notes": slide.notes}


async def _layout_for(deck: Deck, slide: Slide, instruction: str, llm: Llm) -> LayoutName:
    if llm.profile.small:
        return _named_layout(instruction) or slide.layout
    names = dict.fromkeys([slide.layout, *LAYOUTS])
    listed = "; ".join(f"{name}: {LAYOUTS[name].description}" for name in names)
    wanted = (
        f"Choose the slide's layout. Keep {slide.layout} unless the request needs another.\n"
        f"Layouts: {listed}."
    )
    prompt = _prompt(deck, _shown(slide, False), instruction, llm, wanted)
    choice = await llm.fill(create_model("LayoutChoice", layout=one_of(*names)), prompt)
    layout: LayoutName = dict(choice)["layout"]
    return layout


async def revise_slide(deck: Deck, slide_id: str, instruction: str, llm: Llm) -> Change[Deck]:
    before, small = deck.slide(slide_id), llm.profile.small
    if _paragraphs(before) and not any(element.slot for element in before.elements):
        return await _reword(deck, before, instruction, llm)
    layout = await _layout_for(deck, before, instruction, llm)
    asks = form(layout, small).asks
    if small:
        wanted = f"Rewrite the slide with {asks}, and {prompts.notes_wanted(llm.profile)}."
    else:
        wanted = (
            "Rewrite the slide as requested, and keep word for word whatever the request does not "
            f"touch. Unless it says otherwise, such a slide has {asks}."
        )
    prompt = _prompt(deck, _shown(before, small), instruction, llm, wanted)
    schema = draft_schema(layout, small, retitle=True)
    draft = await llm.fill(schema, prompt, max_tokens=prompts.slide_tokens(llm.profile))
    about_picture = bool(re.search(_NAMES["picture"] + "|emoji|icon|图标", instruction, re.I))

    def change(newest: Deck) -> Deck:
        if (slide := newest.find(slide_id)) is None:
            return newest
        base = read_content(slide)
        content, notes = read_draft(draft, base)
        if about_picture:
            content.emoji = (small and motif_for(instruction)) or content.emoji
        else:
            content.emoji = base.emoji or content.emoji
        if layout == slide.layout and "points" not in schema.model_fields and not content.items:
            content.points = base.points
        if small and slide.notes and not re.search(r"notes?\b|备注|讲稿", instruction, re.I):
            # It was not shown the notes, and would replace a person's with its own.
            notes = slide.notes
        slide = slide.model_copy(update={"status": "ready", "plan": "", "notes": notes})
        content = illustrated(content, newest)
        return newest.with_slide(rewrite(slide, layout, content, newest.theme.fonts))

    return change


def _paragraphs(slide: Slide) -> list[Paragraph]:
    texts = (element for element in slide.elements if isinstance(element, TextElement))
    return [line for text in texts for line in text.paragraphs if to_markup(line).strip()]


async def _reword(deck: Deck, before: Slide, instruction: str, llm: Llm) -> Change[Deck]:
    """A slide built by hand has no layout to fill: its paragraphs are reworded in place."""
    old = list(dict.fromkeys(map(to_markup, _paragraphs(before))))
    schema = create_model("Rewording", texts=several(str, len(old), len(old)))
    prompt = _prompt(
        deck, {"texts": old}, instruction, llm, "Rewrite each text, in the same order."
    )
    wrote = await llm.fill(schema, prompt, max_tokens=prompts.slide_tokens(llm.profile))
    new = dict(zip(old, map(clean_line, dict(wrote)["texts"]), strict=True))

    def change(newest: Deck) -> Deck:
        if (found := newest.find(before.id)) is None:
            return newest
        slide = found.model_copy(deep=True)
        for line in _paragraphs(slide):
            was = to_markup(line)
            if new.get(was, was) != was:
                line.runs = to_runs(new[was], bold=all(run.bold for run in line.runs))
        return newest.with_slide(settle_slide(slide, newest.theme.fonts))

    return change
