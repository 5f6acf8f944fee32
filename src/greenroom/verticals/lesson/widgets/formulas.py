"""Compiles a plot's expression, so that the browser has only arithmetic to do."""

import math
import re
from collections.abc import Collection

from greenroom.verticals.canvas.base import Strict
from greenroom.verticals.lesson.widgets import notation
from greenroom.verticals.lesson.widgets.notation import CONSTANTS, FUNCTIONS, GREEK
from greenroom.verticals.lesson.widgets.terms import (
    Binding,
    Term,
    Unreadable,
    applied,
    combined,
    numeral,
    only,
    symbol,
)

_CLOSING = {"(": ")", "[": "]", "{": "}"}
_HEAD = re.compile(r"\s*([A-Za-z]\w*)'?\s*(?:\(\s*([A-Za-z]\w*)\s*\))?\s*")
_USUAL_VARIABLES = ("x", "X", "t", "theta")


class Formula(Strict):
    steps: list[float | str]
    """In postfix order: numbers, operators, functions, and names with `$` in front."""
    latex: str
    variable: str
    parameters: dict[str, str]
    """Every other name, with its LaTeX."""


def compile_formula(expression: str, sliders: Collection[str] = ()) -> Formula | None:
    """None for what is not a function, such as prose or `x^2 + y^2 = 1`."""
    try:
        head, argument, body = _sides(notation.plain(expression).rpartition(":")[2])
        term = _Parser(body, {*sliders, argument} - {""}).whole()
    except (Unreadable, RecursionError):
        return None
    named = (step[1:] for step in term.steps if isinstance(step, str) and step[0] == "$")
    names = list(dict.fromkeys(named))
    free = [name for name in names if name not in sliders]
    usual = [name for name in _USUAL_VARIABLES if name in (names if name == "x" else free)]
    variable = argument or next(iter([*usual, *free[::-1], *names[::-1]]), "x")
    left = symbol(head) + (f"({symbol(argument)})" if argument else "")
    return Formula(
        steps=list(term.steps),
        latex=f"{left} = {term.latex}",
        variable=variable,
        parameters={name: symbol(name) for name in names if name != variable},
    )


def _sides(text: str) -> tuple[str, str, str]:
    """The name of the function, that of its argument if it is given, and its definition."""
    *heads, body = text.split("=")
    if not heads:
        return "y", "", body
    for left, right in ((heads[0], body), (body, heads[0])):
        if (head := _HEAD.fullmatch(left)) and head[1] not in FUNCTIONS:
            return head[1], head[2] or "", right
    raise Unreadable


class _Parser:
    def __init__(self, text: str, names: Collection[str]) -> None:
        self._tokens = list(notation.tokens(text, names))[::-1]
        self._names = names
        self._within_bars = False

    def whole(self) -> Term:
        term = self._sum()
        if self._tokens:
            raise Unreadable
        return term

    @property
    def _next(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def _take(self, *wanted: str) -> str:
        return self._tokens.pop() if self._next in wanted else ""

    def _expect(self, token: str) -> None:
        if not self._take(token):
            raise Unreadable

    def _factor_follows(self) -> bool:
        """As in `2x`. Two numbers side by side are a slip, and long words are prose."""
        if self._next == "|":
            return not self._within_bars
        known = self._next in {*self._names, *FUNCTIONS, *GREEK, *_CLOSING, "log_"}
        return known or bool(re.fullmatch(r"[A-Za-z]([_\d]\w*)?|pi", self._next))

    def _sum(self) -> Term:
        term = self._product()
        while sign := self._take("+", "-"):
            term = combined(sign, term, self._product())
        return term

    def _product(self) -> Term:
        term = self._signed()
        while (sign := self._take("*", "/", "%")) or self._factor_follows():
            term = combined(sign or "*", term, self._signed())
        return term

    def _signed(self) -> Term:
        if self._take("-"):
            term = self._signed()
            return Term((*term.steps, "neg"), f"-{term.within(Binding.PRODUCT)}", Binding.PRODUCT)
        self._take("+")
        base = self._atom()
        return combined("^", base, self._signed()) if self._take("^") else base

    def _atom(self) -> Term:
        if self._next in _CLOSING:
            return only(self._bracketed())
        token = self._tokens.pop() if self._tokens else ""
        if token == "|":
            return applied("abs", self._list("|"))
        if token in {*FUNCTIONS, "log_"}:
            return self._call(token)
        if token in CONSTANTS and token not in self._names:
            return Term((getattr(math, token),), symbol(token))
        if re.match("[A-Za-z]", token):
            return Term((f"${token}",), symbol(token))
        if re.match(r"\.?[0-9]", token) and math.isfinite(number := float(token)):
            return numeral(number)
        raise Unreadable

    def _bracketed(self) -> list[Term]:
        return self._list(_CLOSING[self._tokens.pop()])

    def _list(self, closing: str) -> list[Term]:
        outer, self._within_bars = self._within_bars, closing == "|"
        terms = [self._sum()]
        while self._take(","):
            terms.append(self._sum())
        self._expect(closing)
        self._within_bars = outer
        return terms

    def _call(self, name: str) -> Term:
        if name == "frac":
            return combined("/", self._atom(), self._atom())
        if name == "sqrt" and self._next == "[":
            degree = self._atom()
            return combined("^", self._atom(), combined("/", numeral(1), degree))
        base = [self._atom()] if name == "log_" else []
        power = self._signed() if self._take("^") else None
        arguments = self._bracketed() if self._next in _CLOSING else [self._bare_argument()]
        if power and power.latex == "-1" and f"a{name}" in FUNCTIONS:
            return applied(f"a{name}", arguments)
        term = applied(name.rstrip("_"), arguments + base)
        return combined("^", term, power) if power else term

    def _bare_argument(self) -> Term:
        """`sin 2x cos x` is the product of two functions."""
        term = self._signed()
        while self._factor_follows() and self._next not in FUNCTIONS:
            term = combined("*", term, self._signed())
        return term
