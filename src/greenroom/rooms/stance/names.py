"""Tells a name from the same letters used as something else."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from greenroom.core.records import Persona
from greenroom.rooms.addressing import Names, Span
from greenroom.rooms.stance import chinese
from greenroom.rooms.stance.lexicon import scan, simplified
from greenroom.rooms.stance.tokens import CUES, REFERENTS, at

_WORDS_TOO = frozenset(
    """will mark may hope grace bill rose faith joy art pat sue rob jack frank max dawn june april
    august summer chase drew grant ray rich penny sky sage amber ivy lily holly guy don nick miles
    chip dean gene hunter carol bob jay lee reed wade victor harmony justice chance earnest
    """.split()  # noqa: SIM905
)
_ROLES = frozenset(
    """judge developer teacher student assistant critic reviewer designer writer editor tester
    manager analyst architect engineer planner researcher host moderator coach lead user agent
    """.split()  # noqa: SIM905
)
_MONTHS = frozenset({"april", "may", "june", "august"})
_DATE_LEADS = frozenset({"in", "by", "until", "since", "before", "after", "next", "last", "early"})
_BEFORE_ADJECTIVES = ("得", "很", "真", "太", "更", "不", "的", "大", "实在", "非常")
_HAN = re.compile("[\u4e00-\u9fff]+")
_NEARBY = 24


def find(text: str, cast: Sequence[Persona]) -> Iterator[Span]:
    """Whatever is spelt like a name of the cast, or like a first name that only one of them has."""
    return _index(tuple([(p.id, *p.aliases, p.name) for p in cast])).anywhere(simplified(text))


def is_meant(text: str, span: Span) -> bool:
    """Whether the words around it let it be a name."""
    name = text[span.start : span.end]
    before = text[max(0, span.start - _NEARBY) : span.start]
    after = text[span.end : span.end + _NEARBY]
    if is_called(text, span):
        return not (before[-2:-1].isascii() and before[-2:-1].isalnum())
    if _HAN.fullmatch(name):
        return _stands_apart(simplified(before), simplified(name), simplified(after))
    if before.endswith(("/", "\\")) or re.match(r"[.@/-][a-z]", after):
        return False
    if name.lower() in _WORDS_TOO | _ROLES or (name.islower() and _is_known(name)):
        return _is_used_as_name(before, name, after)
    return True


def is_called(text: str, span: Span) -> bool:
    return text.endswith(("@", "＠"), 0, span.start)


@lru_cache(maxsize=16)
def _index(cast: tuple[tuple[str, ...], ...]) -> Names:
    firsts = [(names[-1].split()[0], names[0]) for names in cast if _is_full_name(names[-1])]
    count = Counter(first for first, _ in firsts)
    ids: dict[str, str | None] = {first: owner for first, owner in firsts if count[first] == 1}
    ids |= {name: names[0] for names in cast for name in names}
    return Names({simplified(name): owner for name, owner in ids.items()})


def _is_full_name(name: str) -> bool:
    """ "Ann Lee" is one, and so is "Alpha 选手". "AI teacher" and "The Critic" are not."""
    first, *rest = name.split()
    titled = first.istitle() and first.isalpha() and not any(word.islower() for word in rest)
    return bool(rest) and titled and rest[-1].lower() not in _ROLES and not _is_known(first)


def _is_known(word: str) -> bool:
    return word.lower() not in _WORDS_TOO and not any(token.words for token in scan(word))


def _is_used_as_name(lead: str, name: str, rest: str) -> bool:
    before, after, word = at(scan(lead)[-1:], 0), at(scan(rest), 0), name.lower()
    is_casual = lead.replace("I", "i").islower()  # Whoever writes capitals gives a name one.
    if word in _MONTHS and (before.text in _DATE_LEADS or after.text[:1].isdigit()):
        return False
    if word in _ROLES and before.tag == "the":
        return before.text == "the"
    if before.tag in ("the", "of") and not before.chinese and before.text != "one":
        return False
    if name.istitle():
        # At the start of a sentence any word has a capital: "Will this work?", "Mark my words".
        takes_object = after.tag in REFERENTS or after.tag in ("it", "the")
        return before.tag != "stop" or not takes_object or after.text == "be" or after.chinese
    if before.tag in ("me", "you", "he", "it", "be", "aux", "not", "name") or before.text == "to":
        return after.tag == "of"
    if before.tag == "word" and not before.chinese:
        return after.tag in ("be", "of") and is_casual
    return before.tag in ("prep", "comma", "as", "and", *CUES) or after.tag in (
        *("be", "of", "say", "comma", "aux", "you", "and"),
        *CUES,
    )


def _stands_apart(before: str, name: str, after: str) -> bool:
    """Chinese has no spaces, so the neighbouring characters must show where the name ends."""
    if len(name) > 2:
        return True
    words = chinese.STRADDLING
    if any(name[-1] + after[:n] in words for n in (1, 2)) or before[-1:] + name[0] in words:
        return False
    left, right = scan(before[-6:])[-1:], scan(after[:8])
    touches_left = _HAN.match(before[-1:]) and at(left, 0).words
    touches_right = _HAN.match(after) and at(right, 0).words
    if name in chinese.WORDS_TOO:
        is_adjective = at(left, 0).text in _BEFORE_ADJECTIVES
        is_noun = touches_left and len(left[0].text) > 1
        return not (is_adjective or is_noun or touches_right or at(right, 0).tag == "the")
    if len(name) == 1:
        apart = len(scan(before[-6:] + name + after[:8])) == len(scan(before[-6:])) + 1 + len(right)
        return apart and not touches_left and not touches_right
    if touches_left and before[-1] in chinese.SURNAMES:
        return False
    one_more = touches_right and len(right[0].text) == 1 and name[0] in chinese.SURNAMES
    return not (one_more and at(right, 1).tag in ("of", "idea", "say"))
