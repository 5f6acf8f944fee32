import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greenroom.models.structured import parse, repair_latex
from tests.models.talk import Card


def title(written):
    return parse(Card, f'Here: {{"title": "{written}", "points": []}} Enjoy!').title


@pytest.mark.parametrize(
    "latex",
    [
        r"\frac{a}{b} \times \beta \neq \rho",
        r"\left( \sqrt{x} \right) \underline{u} \{ \, \}",
        r"\nabla \theta \text{ m}",
        r"$E = h\nu$",
        r"a \ne b",
        r"\lim_{x\to 0}",
    ],
)
def test_latex_survives_with_one_backslash_or_two(latex):
    assert title(latex) == latex
    assert title(latex.replace("\\", "\\\\")) == latex


@pytest.mark.parametrize(
    "text",
    [
        "One\nthen two\r\nnext\tthree",
        "x = 1\ne = 2\nu = 3\ni = 4\n\top = 5\n\ttimes = 6\n\ttext = 7",
        'He said "王" for $5\nequal to $6',
    ],
)
def test_real_line_breaks_and_tabs_are_kept(text):
    assert title(json.dumps(text)[1:-1]) == text


def test_a_line_break_and_latex_in_one_string():
    assert title(r"Speed:\n\frac{s}{t}\nDone") == "Speed:\n\\frac{s}{t}\nDone"


@settings(derandomize=True)
@given(st.text(st.characters(exclude_categories=["Cc", "Cs"]) | st.sampled_from('\\"nftu')))
def test_correct_json_without_control_characters_is_unchanged(text):
    assert repair_latex(json.dumps([text])) == json.dumps([text])
