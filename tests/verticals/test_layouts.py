from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greenroom.verticals.canvas.checks import overlap
from greenroom.verticals.canvas.layouts import LAYOUTS
from greenroom.verticals.canvas.markup import to_runs
from greenroom.verticals.canvas.maths import readable
from greenroom.verticals.canvas.themes import THEMES
from greenroom.verticals.slides import Deck
from tests.verticals.decks import CODE, PIXELS, chart, sample
from tests.verticals.fakes import SLIDES, shown

PIECES = [
    "a ",
    "the tide ",
    "Wwwwwwwwwwww ",
    "潮汐",
    "月球的引力，",
    "🌊",
    "Zoë ",
    "x" * 30,
    "Прилив ",
]


def prose(most):
    return st.lists(st.sampled_from(PIECES), max_size=most).map(lambda p: "".join(p).strip())


contents = st.fixed_dictionaries(
    {"title": prose(14)},
    optional={
        "subtitle": prose(14),
        "points": st.lists(prose(20), max_size=7),
        "items": st.lists(
            st.fixed_dictionaries({"heading": prose(4), "text": prose(20)}), max_size=7
        ),
        "picture": st.just(PIXELS),
        "chart": st.just(chart("bar", ["a", "b"], s=[1, 2])),
        "table": st.lists(st.lists(prose(6), min_size=3, max_size=3), min_size=1, max_size=8),
        "latex": st.just(r"\sum_{i=1}^n \frac{1}{i^2} " * 3),
        "code": st.sampled_from(["x", CODE, CODE * 5]),
    },
)


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(derandomize=True, max_examples=30, deadline=None, database=None)
@given(content=contents, theme=st.sampled_from(["ocean", "paper"]))
def test_nothing_is_lost_overlaps_overflows_or_leaves_the_canvas(layout, content, theme):
    deck = SLIDES.settle(Deck(theme=theme, slides=[{"layout": layout, "content": content}]))
    [slide] = deck.slides
    assert {flaw.code for flaw in SLIDES.check(deck)} <= {"small_text"}
    solid = [e for e in slide.elements if e.type not in ("shape", "line")]
    assert [(a.id, b.id) for a, b in combinations(solid, 2) if overlap(a, b)] == []
    halves = [half for item in content.get("items", []) for half in item.values()]
    for words in (
        content["title"],
        content.get("subtitle", ""),
        *content.get("points", []),
        *halves,
    ):
        assert words in shown(slide)
    assert any(getattr(e, "src", None) for e in slide.elements) == ("picture" in content)
    assert SLIDES.settle(Deck.model_validate(deck.json_value())) == deck


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("theme", THEMES)
def test_ordinary_content_is_large_and_flawless(language, theme):
    deck = sample(language, theme)
    assert SLIDES.check(deck) == []
    assert {slide.layout for slide in deck.slides} == set(LAYOUTS)
    assert min(getattr(e, "fitted_size", 99) for s in deck.slides for e in s.elements) >= 17


@pytest.mark.parametrize(
    ("markup", "formulas"),
    [
        ("costs $5 or $6", []),
        ("from $5-$6, or 7$ and 8$", []),
        ("价格$5或$6", []),
        ("Expand $(y+1)^2$", ["(y+1)^2"]),
        ("pay $5 when **$x$ is** $2y$", ["x", "2y"]),
    ],
)
def test_dollar_signs_mark_maths_but_not_money(markup, formulas):
    assert [run.text for run in to_runs(markup) if run.math] == formulas


@pytest.mark.parametrize(
    ("latex", "spelt"),
    [(r"\sqrt{a^2+b^2}", "√(a² + b²)"), (r"v=\frac{s}{t}", "v = s/t"), (r"H_2O", "H₂O")],
)
def test_a_formula_has_a_readable_stand_in(latex, spelt):
    assert readable(latex) == spelt
