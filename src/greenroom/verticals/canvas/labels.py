"""List labels. Alone, `3、` or `- ` may be content: only an entry's siblings show it a label."""

import re
from collections.abc import Iterable, Sequence

_NUMERALS = "一二三四五六七八九十"
_LABEL = re.compile(
    r"\s*(?P<bold>\*\*)?(?:"
    r"(?P<bullet>[-*–]\s|[•·])"
    r"|[(（]?(?P<place>[0-9]{1,2}|[a-z])(?P<mark>[)）、．]|[.:]\s)"
    r"|(?:slide|scene|step|point|bullet|card)\s*(?P<named>[0-9]{1,2})\s*(?:[:：]|[.–—-]\s)"
    rf"|第\s*(?P<ordinal>[0-9]{{1,2}}|[{_NUMERALS}])\s*[页张步]\s*[:：、]"
    r")\s*(?P<rest>\S.*)",
    re.IGNORECASE | re.DOTALL | re.ASCII,
)
_WORDS = re.compile(r"\**(?:[^\W\d_]{2}|[AI] [a-z]{2})")


def unlabelled(entries: Iterable[str]) -> list[str]:
    """Each without one label, if they carry consecutive ones in any order, or the same bullet."""
    entries = list(entries)
    found = {entry: _LABEL.fullmatch(entry) for entry in entries if entry.strip()}
    labels = [label for label in found.values() if label]
    if not labels or len(labels) < len(found) or not (_bulleted(labels) or _counted(labels)):
        return entries
    bare = {label.string: (label["bold"] or "") + label["rest"] for label in labels}
    return [bare.get(entry, entry) for entry in entries]


def unlabelled_groups(groups: Sequence[Sequence[str]]) -> list[list[str]]:
    """For lists that are labelled either straight through or each by itself."""
    whole = [entry for group in groups for entry in group]
    if (bare := unlabelled(whole)) == whole:
        return [unlabelled(group) if len(group) > 1 else list(group) for group in groups]
    entries = iter(bare)
    return [[next(entries) for _ in group] for group in groups]


def _bulleted(labels: Sequence[re.Match[str]]) -> bool:
    """Dashes with no word after any of them are minus signs."""
    bullet, *others = {(label["bullet"] or "").strip() for label in labels}
    if not bullet or others:
        return False
    return bullet not in "-–" or any(_WORDS.match(label["rest"]) for label in labels)


def _counted(labels: Sequence[re.Match[str]]) -> bool:
    """Bare numbers and letters count from the first; "Slide 2:" may follow a cover."""
    if len(labels) < 2 or any(label["bullet"] for label in labels) or all(map(_runs_on, labels)):
        return False
    if len({(label["mark"], (label["place"] or "").isalpha()) for label in labels}) > 1:
        return False
    numbers = sorted(_number(it["place"] or it["named"] or it["ordinal"]) for it in labels)
    first = 1 if labels[0]["place"] else numbers[0]
    return numbers == list(range(first, first + len(numbers)))


def _runs_on(label: re.Match[str]) -> bool:
    """It opens an enumeration, as in `1、2、4` or `A、B`."""
    if label["mark"] != "、":
        return False
    following = r"\d" if label["place"].isdigit() else re.escape(chr(ord(label["place"]) + 1))
    return bool(re.match(following, label["rest"]))


def _number(place: str) -> int:
    if place in _NUMERALS:
        return _NUMERALS.index(place) + 1
    return int(place) if place.isdigit() else ord(place.lower()) - ord("a") + 1
