from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greenroom.verticals.canvas.checks import check_slide, overlap
from greenroom.verticals.canvas.compose import lay_out, settle_slide
from greenroom.verticals.canvas.content import read_content
from greenroom.verticals.canvas.inlaying import inlay
from greenroom.verticals.canvas.layouts import LAYOUTS
from greenroom.verticals.canvas.slide import Slide
from greenroom.verticals.canvas.themes import THEMES
from tests.verticals.decks import placed, sample
from tests.verticals.test_layouts import contents

FONTS = THEMES["daylight"].fonts
SOURCES = st.sampled_from([f"asset:{'a' * 32}.png", f"asset:{'a' * 32}.mp4"])


def solid(slide):
    return [each for each in slide.elements if each.type not in ("shape", "line")]


def check_inlaid(slide, source):
    """Nothing is lost, covered or pushed off, and what a script points at is still there."""
    inlaid = inlay(slide, source, "A leaf", FONTS)
    now = {each.id: each for each in inlaid.slide.elements}
    assert (now[inlaid.element_id].src, now[inlaid.element_id].alt) == (source, "A leaf")
    for old in solid(slide):
        if old.slot != "decor":
            new = now[inlaid.renamed.get(old.id, old.id)]
            assert new.type == old.type or (old.type == "image" and old.src is None)
            assert getattr(new, "paragraphs", None) == getattr(old, "paragraphs", None)
    assert not any(overlap(a, b) for a, b in combinations(solid(inlaid.slide), 2))
    assert "off_canvas" not in [flaw.code for flaw in check_slide(inlaid.slide, FONTS, "")]
    return inlaid


@settings(max_examples=120)
@given(st.sampled_from(list(LAYOUTS)), contents, SOURCES, st.booleans())
def test_any_slide_makes_room(layout, content, source, restyled):
    slide = settle_slide(Slide(layout=layout, content=content), FONTS)
    if restyled:
        for text in (each for each in slide.elements if each.type == "text"):
            text.color = "#aa0000"
    inlaid = check_inlaid(slide, source)
    if restyled:
        assert all(each.color == "#aa0000" for each in inlaid.slide.elements if each.type == "text")


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("extension", ["png", "mp4"])
def test_ordinary_slides_stay_legible_and_keep_it_through_a_new_layout(language, extension):
    source = f"asset:{'a' * 32}.{extension}"
    for slide in sample(language).slides[:-1]:
        inlaid = check_inlaid(slide, source).slide
        assert list(check_slide(inlaid, FONTS, "")) == []
        again = lay_out(inlaid, "bullets", read_content(inlaid), FONTS)
        assert source in [getattr(each, "src", None) for each in again.elements]


def test_what_was_added_by_hand_is_not_covered():
    note = placed("text", 700, 500, 240, 40, id="note", paragraphs=[{"runs": [{"text": "Mine"}]}])
    content = {"title": "Tides", "points": ["One", "Two"]}
    slide = settle_slide(Slide(layout="blank", content=content), FONTS)
    slide.elements[-1].height = 200
    slide = Slide(layout="bullets", elements=[*slide.elements, note])
    check_inlaid(slide, f"asset:{'a' * 32}.png")
