"""Which language a deck is written in."""

import re

_LATIN = (
    "en English,es Spanish,fr French,de German,pt Portuguese,it Italian,nl Dutch,pl Polish,"
    "tr Turkish,vi Vietnamese,id Indonesian,ms Malay,sv Swedish,da Danish,nb Norwegian,fi Finnish,"
    "cs Czech,ro Romanian,hu Hungarian,ca Catalan,hr Croatian,sw Swahili,fil Filipino"
)
# Kana come before Han characters, which Japanese uses too.
_BY_SCRIPT = {
    "\u3040-\u30ff": "ja Japanese",
    "\uac00-\ud7af": "ko Korean",
    "\u3400-\u9fff": "zh Simplified Chinese,zh-TW Traditional Chinese",
    "\u0400-\u04ff": "ru Russian,uk Ukrainian,bg Bulgarian",
    "\u0600-\u06ff": "ar Arabic,fa Persian,ur Urdu",
    "\u0590-\u05ff": "he Hebrew",
    "\u0900-\u097f": "hi Hindi",
    "\u0980-\u09ff": "bn Bengali",
    "\u0b80-\u0bff": "ta Tamil",
    "\u0e00-\u0e7f": "th Thai",
    "\u0370-\u03ff": "el Greek",
}
# Other languages have "a", "in" and "for" too, and quote titles such as "Pride and Prejudice".
_ENGLISH = re.compile(r"\b(?:[Tt]he|and|with|about|from|that|y?our|[Ww]hat|[Ww]hy|[Hh]ow) [a-z]")
_ASKS = r"(?:(?:^|[,;.(] ?|\b(?:written|write|slides|deck|it|this) )in|\btranslate\b.{0,40}to)"


def _tags(listed: str) -> dict[str, str]:
    return {name: tag for tag, name in (entry.split(" ", 1) for entry in listed.split(","))}


TAGS = _tags(",".join([_LATIN, *_BY_SCRIPT.values()]))
"""BCP 47 tags by English name."""


def name_of(tag: str) -> str:
    return next((name for name, known in TAGS.items() if known == tag), tag)


def likely(text: str) -> list[str]:
    """The languages that a request may be written in, judging by its script; commonest first."""
    latin_words = len(re.findall(r"[A-Za-z]+", text))
    for script, listed in _BY_SCRIPT.items():
        if len(re.findall(f"[{script}]", text)) > max(latin_words / 2, 1):
            return list(_tags(listed))
    return list(_tags(_LATIN))


def asked_for(text: str) -> str | None:
    """The language asked for by "tides, in French", but not by "verbs in French"."""
    if named := re.search(r"(?:用|成)(英|中)[文语]", text):
        return "English" if named[1] == "英" else "Simplified Chinese"
    for name in TAGS:
        if re.search(rf"{_ASKS} {name.removeprefix('Simplified ')}\b", text, re.IGNORECASE):
            return name
    return None


def evident(text: str) -> str | None:
    """The language to write in, unless only a model can tell: many share the Latin script."""
    first = likely(text)[0]
    return asked_for(text) or (None if first == "English" else first)


def choices(text: str, *, small: bool) -> list[str]:
    """What a model may name as the language. A small one strays from English if it is let."""
    first = [asked] if (asked := asked_for(text)) else likely(text)
    if not small:
        return list(dict.fromkeys([*first, *TAGS]))
    return ["English"] if first[0] == "English" and _ENGLISH.search(text) else first
