"""Tells what explains a subject from what only names it, and so matches a search as well."""

import re

_LISTING, _TASKS, _SCRAP = 0.2, 0.4, 0.6
_SCRAP_BYTES = 150
"""In UTF-8, so that a Chinese character counts as about half a word."""

_ENDS_IN_PAGE = re.compile(r"[\s.,·…]\d{1,4}(?:[-–]\d{1,4})?$")
_SENTENCE = re.compile(r"[^\W\d].{8,}?(?:[.!?](?=\s)|[。！？]|$)", re.S)
_TASK = re.compile(
    r".*[?？]$|(?:Ask|Calculate|Collect|Compare|Describe|Discuss|Draw|Explain|Find|Give|List|Make"
    r"|Name|Note|Observe|Record|Repeat|Take|Use|Write) ",
    re.S,
)


def is_listing(page: str) -> bool:
    """A table of contents or an index."""
    paged = [bool(_ENDS_IN_PAGE.search(line[-12:])) for line in page.splitlines() if line]
    return len(paged) >= 5 and sum(paged) * 2 > len(paged)


def weight(passage: str, in_listing: bool) -> float:
    """1 for an explanation. Less for exercises and activities, and for a caption or a heading."""
    if in_listing:
        return _LISTING
    tasks = [bool(_TASK.match(sentence)) for sentence in _SENTENCE.findall(passage)]
    if sum(tasks) * 2 >= max(len(tasks), 1):
        return _TASKS
    return _SCRAP if len(passage.encode()) < _SCRAP_BYTES else 1


def is_prose(weight: float) -> bool:
    """Neither a listing nor exercises, however short."""
    return weight >= _SCRAP


def without_tasks(passage: str) -> str:
    """A small model carries out an exercise that it reads, in place of what it was asked."""
    return _SENTENCE.sub(lambda found: "" if _TASK.match(found[0]) else found[0], passage)
