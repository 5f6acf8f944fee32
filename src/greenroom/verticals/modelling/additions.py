"""What "add a required question about parking after Email" says."""

import re
from dataclasses import dataclass, field
from typing import Literal

from greenroom.verticals.modelling.finding import listed, unquoted
from greenroom.verticals.modelling.kinds import Kind, kind_named

Noun = Literal["", "field", "section", "table"]

_MOST_TOPICS = 8
_NOUNS: dict[Noun, str] = {
    "field": r"questions?|fields?|columns?|问题|题目|字段|题",
    "section": r"section|heading|分组|小节",
    "table": r"table|list|entity|列表|表格|表",
}
_ABOUT = r"about|on|for|of|called|named|asking(?: about| for)?|to ask(?: about| for)?|that asks"


@dataclass
class Addition:
    words: str
    """All that followed "add"."""
    topic: str = ""
    noun: Noun = ""
    several: bool = False
    verbatim: bool = False
    """The topic is the label itself."""
    kind: Kind | None = None
    options: list[str] = field(default_factory=list)
    required: bool | None = None
    side: Literal["first", "before", "after", "last"] = "last"
    anchor: str = ""
    condition: str = ""

    @property
    def topics(self) -> list[str]:
        topics = listed(self.topic) if self.several else []
        return topics[:_MOST_TOPICS] or [self.topic]


def addition_in(words: str) -> Addition:
    addition = Addition(words, words)
    if not re.search(r"[?？][\"”」]?$", words):
        _take_trimmings(addition)
    _take_noun(addition)
    quoted = unquoted(addition.topic) != addition.topic
    addition.topic = unquoted(addition.topic)
    addition.verbatim |= quoted or addition.topic.endswith(("?", "？"))
    return addition


def _cut(addition: Addition, pattern: str) -> re.Match[str] | None:
    if found := re.search(pattern, addition.topic, re.IGNORECASE):
        addition.topic = (addition.topic[: found.start()] + addition.topic[found.end() :]).strip()
    return found


def _take_trimmings(addition: Addition) -> None:
    if found := _cut(addition, r",? (?:but )?(?:shown )?only (?:if|when) (.+)$"):
        addition.condition = found[1]
    if found := _cut(addition, r",? (?:at|to) the (?:(top|start|beginning)|end|bottom)$"):
        addition.side = "first" if found[1] else "last"
    elif found := _cut(
        addition, r",? (?:(before|above)|after|below) ((?:the|question) .+|(?-i:[A-Z]).*)$"
    ):
        addition.side, addition.anchor = "before" if found[1] else "after", found[2]
    if found := _cut(
        addition, r",? with (?:the )?(?:options|choices):? (.+)$|[，,]选项[是为有：:]*(.+)$"
    ):
        addition.kind, addition.options = "choice", listed(found[1] or found[2])
    if found := _cut(addition, r"^(?:an? )?(?:(required|mandatory|必填的?)|optional|选填的?) ?"):
        addition.required = bool(found[1])


def _take_noun(addition: Addition) -> None:
    _cut(addition, r" to (?:the|this) (?:form|app)$")
    if _cut(addition, r"^(?:ask(?: them| people)?(?: about| for)? |问(?!题).*?关于)"):
        addition.noun, addition.several = "field", bool(re.search(r",| and |、", addition.topic))
        return
    count = _cut(addition, r"^(?:(?:an?|one|another|new|the|(some|a few|two|three|\d+)|more) )+")
    for noun, names in _NOUNS.items():
        pattern = (
            rf"(?:关于)?(?P<before>.*?)(?:^| |的|(?<=[^\x00-\x7f]))(?P<noun>{names})"
            rf"(?:(?: (?P<about>{_ABOUT}))?(?:[:：] ?| )(?P<after>.+))?"
        )
        found = re.fullmatch(pattern, addition.topic, re.IGNORECASE)
        if found and " to " not in found["before"]:
            addition.noun, addition.several = noun, found["noun"].endswith("s")
            addition.topic = found["after"] or found["before"]
            addition.verbatim = found["about"] in ("called", "named") or not (
                found["after"] or found["noun"].startswith(("question", "问题", "题"))
            )
            addition.kind = kind_named(found["before"]) or addition.kind
            break
    addition.several |= bool(count and count[1])
