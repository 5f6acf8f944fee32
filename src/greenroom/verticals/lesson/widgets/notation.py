"""Reads a formula into tokens, however it is written: as in school, in code or in LaTeX."""

import re
import unicodedata
from collections.abc import Collection, Iterator

FUNCTIONS = {
    *("sin", "cos", "tan", "sec", "csc", "cot", "sinh", "cosh", "tanh", "asin", "acos", "atan"),
    *("sqrt", "cbrt", "exp", "ln", "log", "abs", "sign", "floor", "ceil", "round"),
    *("min", "max", "pow", "frac"),
}
CONSTANTS = {"pi", "e"}
GREEK = {
    *("alpha", "beta", "gamma", "delta", "epsilon", "theta", "lambda", "mu", "rho", "sigma"),
    *("tau", "phi", "omega"),
}
MOST_FACTORS = 3
"""In a run of letters such as `abx`. A longer one is a word, such as `rate`."""

_SYNONYMS = {
    **{f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan")},
    "sgn": "sign",
    "dfrac": "frac",
    "tfrac": "frac",
    "power": "pow",
}
_KNOWN = FUNCTIONS | CONSTANTS | GREEK
_LIBRARY = r"\b(?:Math|math|np|numpy)\."
_REWRITES = (
    (r"\\(?:left|right|[bB]igg?|displaystyle|quad)(?![a-zA-Z])", " "),
    (
        r"\\[,;:! ()\[\]]|[$`]|[.;。]\s*$",
        " ",
    ),
    (r"\\(?:mathrm|operatorname|text)\s*\{(\w+)\}", r" \1"),
    (r"\\[lr]?vert", "|"),
    (r"\*\*", "^"),
    (r"\\cdot|\\times|[×·⋅∙]", "*"),
    (r"\\div|[÷⁄]", "/"),
    (r"[−–]", "-"),
    (r"√", " sqrt "),
    (r"(frac)\s*(\d)(\d)", r"\1{\2}{\3}"),
    (rf"{_LIBRARY}log\b", "ln"),
    (rf"{_LIBRARY}E\b", "e"),
    (rf"{_LIBRARY}|\\", " "),
    (r"\blg\b", "log10"),
    (r"log_?(\d+)", r"log_(\1)"),
    (r"(?<!log)_\{(\w+)\}", r"_\1"),
)
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_TOKEN = re.compile(rf"{_NUMBER}|log_|([A-Za-z]+)(_[A-Za-z0-9]+|\d+(?![\d.]))?|\S", re.ASCII)


def plain(text: str) -> str:
    """The same formula in ASCII, with one way to write each operator."""
    text = re.sub("[⁰¹²³⁴-⁹⁺⁻ⁿˣ]+", r"^(\g<0>)", text)
    text = re.sub("[α-ω]", _greek, unicodedata.normalize("NFKC", text))
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return text.strip()


def tokens(text: str, names: Collection[str]) -> Iterator[str]:
    """Of `plain` text. `names` are read whole, where other short words are products."""
    for found in _TOKEN.finditer(text):
        whole, letters, suffix = found[0], found[1], found[2] or ""
        if not letters or whole in names:
            yield whole
            continue
        *first, last = _factors(letters, names)
        # The digits of `v0` belong to its name, and those of `sin2x` to its argument.
        apart = suffix.isdigit() and last in FUNCTIONS
        yield from (*first, last, suffix) if apart else (*first, last + suffix)


def _greek(letter: re.Match[str]) -> str:
    name = unicodedata.name(letter[0]).split()[-1].lower()
    return " " + name.replace("lamda", "lambda") + " " * (letter.string[letter.end() :][:1] != "_")


def _factors(letters: str, names: Collection[str]) -> list[str]:
    lower = letters.lower()
    if letters not in names and lower != "e" and lower in {*FUNCTIONS, "pi", *_SYNONYMS}:
        return [_SYNONYMS.get(lower, lower)]
    longest_first = sorted({*_KNOWN, *names}, key=len, reverse=True)
    factors = re.findall("|".join([*map(re.escape, longest_first), "."]), letters)
    return factors if len(factors) <= MOST_FACTORS else [letters]
