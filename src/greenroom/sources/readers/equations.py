"""Office's equations (OMML) as LaTeX, which is what models read and write."""

from typing import Any
from unicodedata import normalize

_FORMS = {
    "f": r"\frac{{{num}}}{{{den}}}",
    "sSup": "{e}^{{{sup}}}",
    "sSub": "{e}_{{{sub}}}",
    "sSubSup": "{e}_{{{sub}}}^{{{sup}}}",
    "sPre": "{{}}_{{{sub}}}^{{{sup}}}{e}",
    "limLow": "{e}_{{{lim}}}",
    "limUpp": r"\overset{{{lim}}}{{{e}}}",
    "func": "{fName} {e}",
    "bar": r"\overline{{{e}}}",
}
_SLOTS = ("e", "num", "den", "sub", "sup", "lim", "fName", "deg")
_OPERATORS = {"∑": r"\sum", "∏": r"\prod", "∫": r"\int", "∬": r"\iint", "∮": r"\oint"}
_ACCENTS = {"\u0303": "tilde", "\u0305": "bar", "\u0307": "dot", "\u0308": "ddot", "\u20d7": "vec"}
_ESCAPES = str.maketrans({sign: f"\\{sign}" for sign in "{}%#$"})


def tag(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def latex(element: Any) -> str:
    match name := tag(element):
        case "t":
            return _plain(element.text or "")
        case _ if name in _FORMS:
            return _FORMS[name].format(**_slots(element))
        case "rad":
            slots = _slots(element)
            return (r"\sqrt[{deg}]{{{e}}}" if slots["deg"] else r"\sqrt{{{e}}}").format(**slots)
        case "nary":
            sign, slots = _option(element, "chr", "∫"), _slots(element)
            ends = (f"{mark}{{{slots[s]}}}" for mark, s in (("_", "sub"), ("^", "sup")) if slots[s])
            return f"{_OPERATORS.get(sign, sign)}{''.join(ends)} {slots['e']}"
        case "acc":
            return rf"\{_ACCENTS.get(_option(element, 'chr', ''), 'hat')}{{{_slots(element)['e']}}}"
        case "d":
            inside = _each(element, "e", _option(element, "sepChr", "|"))
            return _option(element, "begChr", "(") + inside + _option(element, "endChr", ")")
        case "m":
            return r"\begin{matrix}" + _each(element, "mr", r" \\ ") + r"\end{matrix}"
        case "mr":
            return _each(element, "e", " & ")
        case "eqArr":
            return r"\begin{aligned}" + _each(element, "e", r" \\ ") + r"\end{aligned}"
        case "del":
            return ""
    return "".join(map(latex, element.iterchildren("*")))


def _plain(text: str) -> str:
    """PowerPoint stores x as the separate character for an italic x."""
    letters = (normalize("NFKC", letter) if letter > "\uffff" else letter for letter in text)
    return "".join(letters).translate(_ESCAPES)


def _slots(element: Any) -> dict[str, str]:
    filled = {tag(child): latex(child) for child in element.iterchildren("*")}
    return dict.fromkeys(_SLOTS, "") | filled


def _each(element: Any, name: str, separator: str) -> str:
    return separator.join(map(latex, element.iterchildren(f"{{*}}{name}")))


def _option(element: Any, name: str, default: str) -> str:
    found = element.find(f"{{*}}{tag(element)}Pr/{{*}}{name}")
    return default if found is None else _plain("".join(found.values()))
