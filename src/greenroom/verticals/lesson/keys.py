"""Reading an answer key as a person or an agent writes it."""

import re
import unicodedata
from collections.abc import Sequence

from greenroom.verticals.lesson.quiz import Option, Question

_LETTERED = re.compile(r"(?:option|answer|选项|答案)?[ :]*[(\[【]?([a-z])(?:$|[)\]】.、:] ?(.*))")


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".。")


def _at(letters: Sequence[str], options: Sequence[Option]) -> list[str]:
    places = [ord(letter) - ord("a") for letter in letters]
    return [options[place].id for place in places] if all(p < len(options) for p in places) else []


def _meant(key: str, options: Sequence[Option]) -> list[str]:
    """An option that reads "B" goes before the option in place B."""
    folded = _folded(key)
    lettered = _LETTERED.fullmatch(folded)
    after_letter = lettered and lettered[2]
    as_typed = after_letter and key.strip()[-len(after_letter) :]
    for matches in (
        [option.id for option in options if option.id == key],
        [option.id for option in options if option.text == key],
        [option.id for option in options if option.text == as_typed],
        [option.id for option in options if _folded(option.text) in (folded, after_letter)],
    ):
        if matches:
            return matches[:1]
    if lettered:
        return _at([lettered[1]], options)
    letters = re.split(r" and |[ ,;、/和]+", folded)
    # Run together, only capitals are letters: "bad" is a word.
    if key.isupper():
        letters = list("".join(letters))
    return _at(letters, options) if all(re.fullmatch("[a-z]", it) for it in letters) else []


def with_resolved_key(question: Question) -> Question:
    """A key that names no option stays as it is, for `check` to report."""
    if question.type == "short_answer":
        return question
    ids = (each for key in question.answer for each in _meant(key, question.options) or [key])
    return question.model_copy(update={"answer": list(dict.fromkeys(ids))})
