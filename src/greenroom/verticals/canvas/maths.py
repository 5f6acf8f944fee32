"""Reading LaTeX: its structure, its size, and a plain-text stand-in for it."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from greenroom.verticals.canvas.metrics import text_width

_RAISED = dict(zip("0123456789+−-=()ni′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ′", strict=True))
_LOWERED = dict(zip("0123456789+−-=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True))
_RELATIONS = frozenset("=<>≤≥≠≈→+−±×⋅·")
_SCRIPTED = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
_DEEPEST = 60


def parse(latex: str) -> Element | None:
    """A fresh MathML tree, or None if the formula is malformed."""
    from latex2mathml.converter import convert_to_element

    try:
        # The converter lays out `align*`, and does not know its twin `aligned`.
        tree: Element = convert_to_element(latex.replace("{aligned}", "{align*}"), display="block")
    except Exception:  # Its errors share no base class, and include IndexError and StopIteration.
        return None
    for node in tree.iter():
        # It leaves character references in the text, and commands that it does not know.
        node.text = html.unescape(node.text or "").replace("\\", "")
    return tree if _well_formed(tree, _DEEPEST) else None


def _well_formed(node: Element, depth: int) -> bool:
    pairs = ("mfrac", "mroot", "msub", "msup", "munder", "mover")
    wanted = 2 if node.tag in pairs else 3 if node.tag in _SCRIPTED else len(node)
    return depth > 0 and len(node) == wanted and all(_well_formed(n, depth - 1) for n in node)


def readable(latex: str) -> str:
    """The formula on one line of Unicode, such as `√(a² + b²)`."""
    tree = parse(latex)
    text = latex.replace("\\", " ") if tree is None else _spell(tree)
    return " ".join(text.split())


def _spell(node: Element) -> str:
    parts = [_spell(child) for child in node]
    match node.tag:
        case "mfrac":
            return f"{_grouped(parts[0])}/{_grouped(parts[1])}"
        case "msqrt":
            return "√" + _grouped("".join(parts))
        case "mroot":
            return _script(parts[1], _RAISED, "^") + "√" + _grouped(parts[0])
        case "msub" | "munder":
            return parts[0] + _script(parts[1], _LOWERED, "_")
        case "msup":
            return parts[0] + _script(parts[1], _RAISED, "^")
        case "msubsup" | "munderover":
            return parts[0] + _script(parts[1], _LOWERED, "_") + _script(parts[2], _RAISED, "^")
        case "mtable":
            return "; ".join(parts)
        case "mtr":
            return " ".join(parts)
    return f" {node.text} " if node.text in _RELATIONS else (node.text or "") + "".join(parts)


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\d.]+|.\W?|.[²³]", text) else f"({text})"


def _script(text: str, letters: dict[str, str], mark: str) -> str:
    text = text.replace(" ", "")
    if all(char in letters for char in text):
        return "".join(letters[char] for char in text)
    return mark + _grouped(text)


@lru_cache(maxsize=2**11)
def extent(latex: str) -> tuple[float, float]:
    """An estimate of the typeset width and height, in ems."""
    tree = parse(latex)
    return (text_width(latex, "Arial"), 1.2) if tree is None else _extent(tree)


def _extent(node: Element) -> tuple[float, float]:
    if not len(node):
        text = node.text or ""
        if text in ("∑", "∏", "∫", "∮"):
            return 1.5, 2
        return (1.35 if text in _RELATIONS else 1.15 * text_width(text, "Times New Roman")), 1.2
    widths, heights = zip(*map(_extent, node), strict=True)
    if node.tag in ("mfrac", "mtable"):
        return max(widths) + 0.3, sum(heights) + 0.15 * len(node)
    if node.tag in _SCRIPTED:
        rise = 0.7 if node.tag.startswith(("munder", "mover")) else 0.15
        return widths[0] + 0.75 * max(widths[1:]), heights[0] + rise * sum(heights[1:])
    if node.tag in ("msqrt", "mroot"):
        return sum(widths) + 1, max(heights) + 0.2
    return sum(widths) + (len(node) - 1 if node.tag == "mtr" else 0), max(heights)
