"""Finds the agents that a text names."""

import re
from collections.abc import Sequence
from functools import lru_cache

from greenroom.core.errors import NotFound
from greenroom.core.phrase import clip
from greenroom.core.records import Persona

EVERYONE = ("all", "所有人", "全体")

# Chinese, Japanese and Korean put no space after a name, so only other letters continue a word.
_LETTER = r"[^\W\u2e80-\U0003ffff]"
_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]+`", re.DOTALL)

_MENTION = rf"(?:(?<!{_LETTER})[@＠]|\A\s*[#＃])"
_BARE = ""


def mentioned(text: str, cast: Sequence[Persona], *, everyone: bool = True) -> list[Persona]:
    """Those with an `@mention` or a leading `#hashtag`, in cast order. Code mentions nobody."""
    ids = set(_find(_CODE.sub(" ", text), cast, _MENTION))
    return [persona for persona in cast if persona.id in ids or (everyone and None in ids)]


def as_mentioned(text: str, cast: Sequence[Persona]) -> list[Persona]:
    """Those mentioned by name, in the text's order."""
    return _in_order(_find(_CODE.sub(" ", text), cast, _MENTION), cast)


def named(text: str, cast: Sequence[Persona]) -> list[Persona]:
    """Those whose name stands anywhere in the text as a whole word, in the text's order."""
    return _in_order(_find(text, cast, _BARE), cast)


def split_mention(text: str, cast: Sequence[Persona]) -> tuple[list[Persona], str]:
    """Those whom a text begins by mentioning, and the rest of it."""
    found = _pattern(_MENTION, tuple(_names(cast))).match(text)
    if found is None:
        return [], text
    return mentioned(found[0], cast), text[found.end() :].lstrip(" :,：，")


def split_named(text: str, cast: Sequence[Persona]) -> tuple[list[Persona], str]:
    """As `split_mention`, for a command that a mistyped name must not turn on someone else."""
    called, rest = split_mention(text, cast)
    if not called and text.startswith(("@", "＠")):
        raise NotFound("no_such_agent", f"No agent here answers to {clip(text.split()[0], 50)}.")
    return called, rest


def holds(text: str, phrase: str) -> bool:
    """Whether the phrase stands in the text as whole words, in any case."""
    return bool(phrase) and re.search(_whole(phrase), text, re.IGNORECASE) is not None


def _in_order(ids: Sequence[str | None], cast: Sequence[Persona]) -> list[Persona]:
    by_id = {persona.id: persona for persona in cast}
    return [by_id[found] for found in dict.fromkeys(ids) if found]


def _find(text: str, cast: Sequence[Persona], lead: str) -> list[str | None]:
    """The id behind each match; `None` stands for everyone."""
    names = _names(cast)
    ids = list(names.values())
    return [ids[int(m.lastindex or 0) - 1] for m in _pattern(lead, tuple(names)).finditer(text)]


def _names(cast: Sequence[Persona]) -> dict[str, str | None]:
    """Longest first, so that `@Ann Lee` is not taken for `@Ann`."""
    names: dict[str, str | None] = dict.fromkeys(EVERYONE)
    names |= {name.lower(): persona.id for persona in cast for name in persona.names}
    return dict(sorted(names.items(), key=lambda item: -len(item[0])))


@lru_cache(maxsize=512)
def _pattern(lead: str, names: tuple[str, ...]) -> re.Pattern[str]:
    choices = "|".join(f"({_whole(name)})" for name in names)
    return re.compile(f"{lead}(?:{choices})", re.IGNORECASE)


def _whole(phrase: str) -> str:
    before = f"(?<!{_LETTER})" if re.match(_LETTER, phrase[0]) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, phrase[-1]) else ""
    return before + re.escape(phrase) + after
