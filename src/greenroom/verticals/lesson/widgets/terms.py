"""The pieces of a formula, each as steps to evaluate and as LaTeX to show."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import reduce

from greenroom.verticals.lesson.widgets.notation import GREEK

_FENCED = {
    "sqrt": r"\sqrt{%s}",
    "cbrt": r"\sqrt[3]{%s}",
    "exp": "e^{%s}",
    "abs": r"\left|%s\right|",
    "floor": r"\lfloor %s\rfloor",
    "ceil": r"\lceil %s\rceil",
}


class Unreadable(ValueError):
    pass


class Binding(IntEnum):
    SUM, PRODUCT, POWER, ATOM = range(4)


@dataclass(frozen=True)
class Term:
    steps: tuple[float | str, ...]
    latex: str
    binding: Binding = Binding.ATOM

    def within(self, binding: Binding) -> str:
        return self.latex if self.binding >= binding else rf"\left({self.latex}\right)"


def symbol(name: str) -> str:
    if split := re.fullmatch(r"([A-Za-z]+)(?:_([A-Za-z0-9]+)|(\d+))", name):
        return f"{symbol(split[1])}_{{{split[2] or split[3]}}}"
    if name in {*GREEK, "pi"}:
        return f"\\{name}"
    return name if len(name) == 1 else rf"\mathrm{{{name}}}".replace("_", r"\_")


def only(terms: list[Term]) -> Term:
    if len(terms) != 1:
        raise Unreadable
    return terms[0]


def numeral(value: float) -> Term:
    digits, _, exponent = f"{value:.12g}".partition("e")
    if exponent:
        return Term((value,), rf"{digits} \times 10^{{{int(exponent)}}}", Binding.PRODUCT)
    return Term((value,), digits)


def combined(sign: str, left: Term, right: Term) -> Term:
    steps = (*left.steps, *right.steps, sign)
    if sign == "/":
        return Term(steps, rf"\frac{{{left.latex}}}{{{right.latex}}}", Binding.POWER)
    if sign == "^":
        return Term(steps, f"{left.within(Binding.ATOM)}^{{{right.latex}}}", Binding.POWER)
    second = right.within(Binding.ATOM if right.latex[0] == "-" else Binding.PRODUCT)
    if sign in "+-":
        return Term(steps, f"{left.latex} {sign} {second}", Binding.SUM)
    first = left.within(Binding.PRODUCT)
    crowded = re.match(r"\d|\\frac|\\mathrm", second) or re.search(r"\\mathrm\{\w+\}$", first)
    between = r" \bmod " if sign == "%" else r" \cdot " if crowded else " "
    return Term(steps, first + between + second, Binding.PRODUCT)


def applied(name: str, arguments: list[Term]) -> Term:
    match name, arguments:
        case "pow", [base, exponent]:
            return combined("^", base, exponent)
        case "min" | "max", [first, *others]:
            steps = reduce(lambda done, it: (*done, *it.steps, name), others, first.steps)
            return Term(steps, rf"\{name}\left({', '.join(it.latex for it in arguments)}\right)")
        case "log", [value, base]:
            latex = rf"\log_{{{base.latex}}}\left({value.latex}\right)"
            return Term((*value.steps, "ln", *base.steps, "ln", "/"), latex)
        case _, [value] if name != "pow":
            form = _FENCED.get(name, rf"\operatorname{{{name}}}\left(%s\right)")
            binding = Binding.POWER if name == "exp" else Binding.ATOM
            return Term((*value.steps, name), form % value.latex, binding)
    raise Unreadable
