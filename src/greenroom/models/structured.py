"""Reading the JSON that a model wrote."""

import json
import re

from pydantic import ValidationError
from pydantic_core import from_json

from greenroom.core.wire import Json
from greenroom.models.llm import Filled

FAULTS_SHOWN = 5

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"', re.DOTALL)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|[a-zA-Z]+|.)", re.DOTALL)
# Commands that JSON would read as a line break or a tab followed by letters.
_COMMAND = re.compile(
    r"n(abla|eq|otin|leq|geq|mid|exists|parallel|subseteq|earrow|warrow|ewline|onumber)"
    r"|r(ho|ight\w*|angle|ceil|floor|brace|vert|Vert|m)"
    r"|t(imes|heta|ext(bf|it|rm|tt|sf|style|color)?|frac|ilde|riangle\w*|herefore|anh|binom)"
)
# These are also the way that a line of code or prose can begin: "\ne = 2", "\top = 1".
_DOUBTFUL = frozenset({"ne", "neg", "ni", "not", "nu", "tag", "tan", "tau", "to", "top"})


def repair_latex(text: str) -> str:
    r"""Double the backslash of `\frac` or `\times` in JSON text, and keep real `\n` and `\t`."""
    return _STRING.sub(lambda string: _repair_string(string[0]), text)


def _repair_string(string: str) -> str:
    has_latex = any(_is_latex(escape) for escape in _ESCAPE.findall(string))

    def repair(escape: re.Match[str]) -> str:
        latex = _is_latex(escape[1]) or (
            escape[1] in _DOUBTFUL and (has_latex or _within_maths(escape))
        )
        return "\\" + escape[0] if latex else escape[0]

    return _ESCAPE.sub(repair, string)


def _is_latex(escape: str) -> bool:
    if escape[0] in "nrt":
        return bool(_COMMAND.fullmatch(escape))
    if escape[0] in "bf":  # Nobody means a backspace or a form feed before a letter.
        return len(escape) > 1
    return escape not in '"\\/' and not re.fullmatch("u[0-9a-fA-F]{4}", escape)


def _within_maths(escape: re.Match[str]) -> bool:
    """Between dollar signs, or set off by spaces as an operator is."""
    before, after = escape.string[: escape.start()], escape.string[escape.end() :]
    between_dollars = len(re.findall(r"\$+", before)) % 2 == 1 and "$" in after
    return between_dollars or (before.endswith(" ") and bool(re.match(" [^=]", after)))


def parse_unfinished(text: str) -> Json:
    """The values that are whole in an object that is still being written; none if it is broken."""
    try:
        return dict(from_json("{" + text.partition("{")[2], allow_partial=True))
    except ValueError:
        return {}


def parse(schema: type[Filled], text: str) -> Filled:
    """Read the first object in `text`. A `ValueError` says, for the model, what is wrong."""
    if (start := text.find("{")) < 0:
        raise ValueError("it holds no JSON object")
    value, _ = json.JSONDecoder(strict=False).raw_decode(repair_latex(text[start:]))
    try:
        return schema.model_validate(value)
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"
            for fault in error.errors()[:FAULTS_SHOWN]
        )
        raise ValueError("; ".join(faults)) from None
