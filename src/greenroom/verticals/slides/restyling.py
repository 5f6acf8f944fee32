"""Changing a deck's theme as a person asks, with no tool calling."""

import re
from typing import Any

from pydantic import create_model

from greenroom.models.llm import Llm, Prompt
from greenroom.studio.vertical import Change
from greenroom.verticals.canvas.drafts import one_of
from greenroom.verticals.canvas.themes import MOODS, SANS, SERIF, THEMES, ThemeName
from greenroom.verticals.canvas.tinting import is_dark, tinted
from greenroom.verticals.slides import prompts
from greenroom.verticals.slides.deck import Deck

COLORS = {
    "red": ("红", "#dc2626"),
    "orange": ("橙", "#ea580c"),
    "yellow": ("黄", "#d9a406"),
    "green": ("绿", "#16a34a"),
    "teal": ("青", "#0d9488"),
    "blue": ("蓝", "#2563eb"),
    "purple": ("紫", "#7c3aed"),
    "pink": ("粉", "#db2777"),
    "grey": ("灰", "#64748b"),
}
_HEADINGS = {"sans-serif": SANS, "serif": SERIF}


def _candidates(deck: Deck, instruction: str) -> list[ThemeName]:
    """The themes that the request's own words allow: a small model overlooks them."""
    if named := [name for name in THEMES if re.search(rf"\b{name}\b", instruction, re.I)]:
        return named
    said = set(re.findall(r"[a-z]{4,}", instruction.lower())) - {"dark", "light", "with"}
    fitting = [name for name in THEMES if said & set(re.findall(r"\w+", MOODS[name]))]
    dark = bool(re.search(r"dark|night|black|深色|暗|黑", instruction, re.I))
    light = bool(re.search(r"\blight|bright|white|浅色|亮|白", instruction, re.I))
    if re.search(r"\b(too|less|not)\b|太|不要", instruction, re.I):
        dark, light = light, dark
    others = [name for name in THEMES if name != deck.theme.name]
    if dark == light:
        if not named_color(instruction):
            return [name for name in others if name in fitting] or others
        dark = is_dark(deck.theme)
    return [name for name in others if is_dark(THEMES[name]) == dark]


def named_color(instruction: str) -> str | None:
    for name, (chinese, color) in COLORS.items():
        if re.search(rf"\b{name}\b|{chinese}色", instruction, re.IGNORECASE):
            return color
    return None


async def revise_theme(deck: Deck, instruction: str, llm: Llm) -> Change[Deck]:
    fields: dict[str, Any]
    if llm.profile.small:
        names = _candidates(deck, instruction)
        fields, wanted = {"theme": one_of(*names)}, "Choose the theme that best meets the request."
    else:
        names = sorted(THEMES, key=lambda name: name == deck.theme.name)
        fields = {
            "theme": one_of(*names, "keep"),
            "main_color": one_of("keep", *COLORS),
            "heading_font": one_of("keep", *_HEADINGS),
        }
        wanted = (
            f"The deck's theme is {deck.theme.name}. Choose a theme, and change its main colour or "
            'heading font only if the request calls for it. Otherwise answer "keep".'
        )
    themes = "\n".join(f"- {name}: {MOODS[name]}" for name in names)
    task = f"Themes:\n{themes}\n{wanted}\nRequest: {instruction}"
    prompt = Prompt(
        prompts.rules(llm.profile), [f"Topic: {deck.title}", prompts.language_of(deck)], task
    )
    choice = dict(await llm.fill(create_model("ThemeChoice", **fields), prompt))
    accent = _accent(instruction, choice.get("main_color"))

    def change(newest: Deck) -> Deck:
        theme = THEMES.get(choice["theme"], newest.theme)
        if accent:
            theme = tinted(theme, accent)
        if heading := _HEADINGS.get(choice.get("heading_font", "")):
            fonts = theme.fonts.model_copy(update={"heading": heading})
            theme = theme.model_copy(update={"fonts": fonts})
        return newest.model_copy(update={"theme": theme}).settled()

    return change


def _accent(instruction: str, chosen: str | None) -> str | None:
    if exact := re.search(r"#[0-9a-fA-F]{6}", instruction):
        return exact[0]
    if chosen is None:
        return named_color(instruction)
    return COLORS[chosen][1] if chosen in COLORS else None
