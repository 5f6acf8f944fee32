"""Reading what a person asked for, and making what a model wrote fit to show or say."""

import re
from collections.abc import Iterable

from greenroom.core import limits
from greenroom.core.actions import Speech
from greenroom.core.phrase import Phrase, clip
from greenroom.core.records import Persona
from greenroom.verticals.canvas.cleaning import clean_points, clean_text
from greenroom.verticals.canvas.markup import to_plain

OWN_LANGUAGES = ("en", "zh")
ADD = r"\b(add|another)\b|添加|增加|[再多]?加[一个道]"
REMOVE = r"\b(remove|delete|drop|no|without)\b|删|去掉|不要"
GENOTYPE = r"(?i:(?:(?P<allele>[a-z])(?P=allele))+)\b"
_SMALL_SENTENCES = 2
_ECHO = re.compile(r"(?i)(?:(?:I am|I'm|You are) a good teacher|(?:A|The) student asks:).*")
_SENTENCE = re.compile(r".+?(?:[.!?](?= [^a-z]|$)|[。！？]|$)")


def mentions(request: str, cue: str) -> bool:
    return bool(re.search(cue, request, re.IGNORECASE))


def line(text: str) -> str:
    return clip(clean_text(text), limits.ELEMENT_CHARS.most)


def sentences(text: str) -> list[str]:
    """Each keeps the space before it, so joining them gives the line again."""
    return _SENTENCE.findall(line(text))


def curtailed(text: str) -> str:
    """What a small model says before it rambles, or nothing if it only recites its prompt."""
    return "" if _ECHO.fullmatch(line(text)) else "".join(sentences(text)[:_SMALL_SENTENCES])


def capitalised(text: str) -> str:
    """Words such as "pH" and "iOS", and symbols such as "x" and "aa", stay as they are."""
    symbol = re.match(rf"{GENOTYPE}|(?!a [a-z]{{2}}|i )[a-z](?=[ *=^(\d])", text)
    return text[0].upper() + text[1:] if text[:2].islower() and not symbol else text


def worded(phrase: Phrase, language: str, otherwise: str) -> str:
    """One of code's own phrases, if it has one in the lesson's language."""
    if language in OWN_LANGUAGES:
        return phrase("zh" if language == "zh" else "en")
    return otherwise


def lines(texts: Iterable[str]) -> list[str]:
    return [line(text) for text in clean_points(texts)][: limits.LIST_ITEMS.most]


def say(text: str, speaker: Persona | None = None) -> list[Speech]:
    """Nothing, if it is blank. Without a speaker, the teacher says it."""
    words = line(to_plain(clean_text(text)))
    agent_id = speaker.id if speaker else None
    return [Speech(text=words, agent_id=agent_id)] if words else []
