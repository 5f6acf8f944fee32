"""Which of several labels a person means."""

import re
from collections.abc import Sequence

FIELD_WORD = r"\b(?:questions?|fields?|columns?|section)\b|问题|题目|字段|[这那]一?[题项列栏]|题$"
PRONOUN = r"(?:it|this|that)(?: one| question| field)?|它|[这那][个一道]?(?:问?题|字段|项)?|"

_FILLER = (
    r"the|an?|about|on|for|of|to|their|your?|is|are|do|what|s|one|any|have|asking"
    r"|(?:question|field|column|section|table|option)s?"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_NUMERALS = "一二三四五六七八九十"
_STEM_CHARS = 6


def unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1].strip() if re.fullmatch(r"""["“「'‘].*["”」'’]""", text) else text


def terms(text: str) -> set[str]:
    """The stems of its telling words, and its Chinese characters."""
    text = re.sub(r"的?(?:问题|题目|字段|选项)|关于|[这那][个一道]?[题项列栏]?|[的题]$", " ", text)
    words = re.findall(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+", text.casefold().replace("-", ""))
    stems = (re.sub(r"(?<=\w{3})(?:ies|es|s|y|e|ing)$", "", word) for word in words)
    return {stem[:_STEM_CHARS] for word, stem in zip(words, stems, strict=True) if _tells(word)}


def _tells(word: str) -> bool:
    return not re.fullmatch(_FILLER, word)


def find(subject: str, labels: Sequence[str], *, exact: bool = False) -> int | None:
    """The index of the one label that is meant: `None` if none is, or several may be."""
    said, wanted = unquoted(subject).casefold(), terms(subject)
    known = [terms(label) for label in labels]
    found = [at for at, label in enumerate(labels) if label.strip().casefold() == said]
    if wanted and not found:
        found = [at for at, each in enumerate(known) if wanted == each]
    if wanted and not found and not exact:
        found = [at for at, each in enumerate(known) if wanted <= each]
    return found[0] if len(found) == 1 else None


def numbered(subject: str, count: int) -> int | None:
    """The index in "question 2", "the last one" or "第二题"."""
    found = re.fullmatch(
        r"(?:the |question |field |#|q|第|问题)*"
        rf"(\d{{1,3}}|last|最后一|[{_NUMERALS}]|{'|'.join(_ORDINALS)})"
        r"(?:st|nd|rd|th)?(?: question| field| one|[个道]?(?:问?题|字段|项)?)",
        subject.strip().casefold(),
    )
    if not found:
        return None
    places = {word: at for words in (_ORDINALS, _NUMERALS) for at, word in enumerate(words)}
    index = int(found[1]) - 1 if found[1].isdigit() else places.get(found[1], count - 1)
    return index if 0 <= index < count else None


def mentioned(text: str, labels: Sequence[str]) -> int | None:
    """The one label that shares most words with a whole sentence."""
    said = terms(text)
    scores = [len(said & terms(label)) for label in labels]
    best = max(scores, default=0)
    return scores.index(best) if best and scores.count(best) == 1 else None


def listed(text: str) -> list[str]:
    """The items of "fish, meat or tofu"."""
    items = re.split(r",? (?:and|or|&) |[,，、/;；]|或者?|以及|(?<=\w{2})和", text)
    return [item for each in items if (item := unquoted(each))]
