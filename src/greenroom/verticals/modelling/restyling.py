"""Choosing a built-in look from words."""

import re
from collections.abc import Callable

from pydantic import create_model

from greenroom.models.llm import Llm, Prompt
from greenroom.verticals.canvas.drafts import one_of
from greenroom.verticals.canvas.motifs import motif_for
from greenroom.verticals.looks import MOODS, Look, Style
from greenroom.verticals.slides.restyling import COLORS, named_color

_CUES: dict[Style, str] = {
    "invitation": "wedding|invit|elegant|romantic|gala|fancy|classy|婚|请柬|请帖|邀请函|优雅",
    "festive": "festiv|christmas|holiday|new year|celebrat|节日|圣诞|新年|春节|喜庆",
    "playful": "playful|fun\\b|kid|child|birthday|cute|cheerful|colou?rful|可爱|活泼|儿童|生日",
    "chalkboard": "chalk|blackboard|school|classroom|黑板|学校|课堂",
    "night": "night|dark|neon|cyber|halloween|深色|暗|夜|黑色",
    "garden": "garden|natur|forest|spring|floral|flower|picnic|花园|自然|森林|清新",
    "ocean": "ocean|sea\\b|beach|summer|nautical|海|夏",
    "paper": "paper|newspaper|book|reading|vintage|retro|letter|纸|书|复古",
    "bold": "bold|poster|loud|sport|concert|striking|海报|醒目|运动",
    "plain": "plain|simple|minimal|clean|default|normal|professional|light|简洁|简约|默认|浅色",
}
_OCCASIONS = {
    "wedding|婚": "💍",
    "birthday|生日": "🎂",
    "christmas|圣诞": "🎄",
    "halloween|万圣": "🎃",
    "dinner|lunch|potluck|聚餐|晚餐|晚宴": "🍽️",
    "party|派对|聚会": "🎉",
}
_EMOJI = "(?:[\u2600-\u27bf\u2b50\U0001f300-\U0001faff]\ufe0f?\u200d?){1,4}"
_NOT = r"\b(?:too|less|not)\b|太|不要"

STYLES = "\n".join(f"- {name}: {mood}" for name, mood in MOODS.items())


def suggested(words: str) -> list[Style]:
    """The styles that the words themselves point to, which a small model overlooks."""
    return [style for style, cues in _CUES.items() if _says(cues, words)]


def colour_in(words: str) -> str | None:
    exact = re.search(r"#[0-9a-fA-F]{6}", words)
    return exact[0] if exact else named_color(words)


def emoji_in(text: str) -> str:
    found = re.search(_EMOJI, text)
    return found[0] if found else ""


def emoji_for(words: str) -> str:
    occasions = (emoji for cues, emoji in _OCCASIONS.items() if _says(cues, words))
    return emoji_in(words) or next(occasions, "")


def first_look(brief: str, style: Style | None = None, emoji: str = "") -> Look:
    """What a model chose, or else what the brief suggests."""
    emoji = emoji_in(emoji) or emoji_for(brief) or motif_for(brief) or ""
    return Look(style=style or next(iter(suggested(brief)), "plain"), emoji=emoji)


def restyle(look: Look, style: str, accent: str | None, emoji: str) -> None:
    """Whatever is not a style keeps the present one. A new style brings its own accent."""
    if new := next((name for name in MOODS if name == style != look.style), None):
        look.style, look.accent = new, ""
    look.accent, look.emoji = accent or look.accent, emoji or look.emoji


async def choose_look(look: Look, words: str, llm: Llm) -> Callable[[Look], None]:
    accent, emoji, fitting = colour_in(words), emoji_for(words), suggested(words)
    others = [name for name in MOODS if name != look.style and name not in fitting]
    if re.search(_NOT, words, re.IGNORECASE):
        fitting, accent = [], None
    if not fitting and (accent or emoji_in(words)):
        return lambda newest: restyle(newest, "keep", accent, emoji)
    if llm.profile.small:
        names, extras = fitting or others, {}
    else:
        names = list(dict.fromkeys([*fitting, *others, *MOODS]))
        extras = {"colour": one_of("keep", *COLORS), "emoji": str}
    chosen = {"style": names[0]}
    if len(names) > 1:
        schema = create_model("LookChoice", style=one_of(*names), **extras)
        chosen = dict(await llm.fill(schema, _prompt(look, words, names, llm.profile.small)))
    if chosen.get("colour") in COLORS:
        accent = accent or COLORS[chosen["colour"]][1]
    emoji = emoji_in(words) or emoji_in(chosen.get("emoji", "")) or emoji
    return lambda newest: restyle(newest, chosen["style"], accent, emoji)


def _prompt(look: Look, words: str, names: list[Style], small: bool) -> Prompt:
    styles = "\n".join(f"- {name}: {MOODS[name]}" for name in names)
    wanted = "Choose the style that best meets the request."
    if not small:
        wanted += (
            f' It is now {look.style}. Answer "keep" for the colour unless the request calls for '
            "one, and give one emoji for above the title, or nothing to leave it."
        )
    task = f"Styles:\n{styles}\n{wanted}\nRequest: {words}"
    return Prompt("You choose how a page looks, as JSON.", [], task, decisive=True)


def _says(cues: str, words: str) -> bool:
    return bool(re.search(f"(?<![a-z])(?:{cues})", words, re.IGNORECASE))
