from pathlib import Path

import pytest
from pydantic import ValidationError

from greenroom.core import limits
from greenroom.core.errors import GreenroomError
from greenroom.verticals.canvas.base import ACCENTS
from greenroom.verticals.canvas.themes import MOODS, THEMES
from greenroom.verticals.canvas.tinting import READABLE, contrast, tinted
from greenroom.verticals.slides import Deck
from tests.verticals.decks import chart, placed, sample
from tests.verticals.fakes import SLIDES, edited, element, pointer, shown


def one(kind, **fields):
    return {"slides": [{"elements": [placed(kind, 0, 0, 300, 100) | fields]}]}


def text(words):
    return [{"runs": [{"text": words}]}]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"colour": "red"}, "Extra inputs"),
        ({"theme": "neon"}, "The built-in themes are daylight"),
        ({"slides": [{"id": "a"}, {"id": "a"}]}, "2 slides have the id 'a'"),
        ({"slides": [{"elements": [placed("line", 0, 0, 1, 1, id="a")] * 2}]}, "2 elements"),
        ({"slides": [{}] * (limits.DECK_SLIDES.most + 1)}, "limit is 500 slides"),
        ({"slides": [{"elements": [placed("line", 0, 0, 1, 1)] * 201}]}, "limit is 200 elements"),
        (one("shape", x=float("nan")), "finite"),
        (one("shape", fill="red;x:y"), "pattern"),
        (one("image", src="https://example.com/a.png"), "asset:<name>"),
        (one("image", src="data:image/svg+xml;base64,AAAA"), "SVG"),
        (one("text", paragraphs=text("a" * 20_001)), "limit is 20,000 characters"),
        (one("table", rows=[["a", "b"], ["c"]]), "same number in every row"),
        (one("table", rows=[[""] * 2_001]), "limit is 2,000 cells"),
        (one("chart", **chart("pie", ["a", "b"], s=[1])), "needs 2 values"),
        (one("chart", **chart("pie", ["a"], s=[float("inf")])), "finite"),
    ],
)
def test_a_bad_document_is_refused_with_the_reason(document, message):
    with pytest.raises(ValidationError, match=message):
        Deck.model_validate(document)


def test_a_deck_stored_by_the_first_version_still_opens():
    stored = Path(__file__).with_name("deck-v1.json").read_text(encoding="utf-8")
    deck = SLIDES.settle(Deck.model_validate_json(stored))
    assert len({e.type for slide in deck.slides for e in slide.elements}) == 8
    assert SLIDES.check(deck) == []


def test_content_is_laid_out_once_and_then_only_the_elements_count():
    deck = SLIDES.settle(Deck(slides=[{"content": {"title": "Tides", "points": ["Up", "Down"]}}]))
    assert deck.slides[0].content is None
    assert shown(deck.slides[0]) == "Tides\nUp\nDown"
    path = pointer(deck, deck.slides[0].id, "title-1") + "/paragraphs/0/runs/0/text"
    deck = edited(deck, [{"op": "replace", "path": path, "value": "Waves"}])
    assert SLIDES.parts(deck)[0].title == "Waves"


def test_text_shrinks_with_its_box_and_grows_back():
    deck = sample()
    path = pointer(deck, "bullets", "points-1") + "/height"
    small = edited(deck, [{"op": "replace", "path": path, "value": 120}])
    points = element(small.slide("bullets"), "points-1")
    assert points.fitted_size < points.font_size
    height = element(deck.slide("bullets"), "points-1").height
    assert edited(small, [{"op": "replace", "path": path, "value": height}]) == deck


@pytest.mark.parametrize(
    ("document", "code"),
    [
        (one("text", paragraphs=text("word " * 3000)), "overflow"),
        (one("text", paragraphs=text("word " * 200)), "small_text"),
        (one("shape", x=900), "off_canvas"),
        (one("latex", latex=r"\frac{a}"), "bad_formula"),
        ({"slides": [{"elements": [placed("code", 0, 0, 300, 100, code="x")] * 2}]}, "overlap"),
    ],
)
def test_check_points_at_each_flaw(document, code):
    [flaw] = SLIDES.check(SLIDES.settle(Deck.model_validate(document)))
    assert flaw.code == code
    assert flaw.hint
    assert flaw.path.startswith("/slides/0/elements/")


@pytest.mark.parametrize("name", THEMES)
@pytest.mark.parametrize("accent", [None, "#ffee00", "#000080", "#ffffff"])
def test_every_theme_is_readable_in_any_accent(name, accent):
    theme = tinted(THEMES[name], accent) if accent else THEMES[name]
    pairs = [(ink, "surface") for ink in ("text", "muted", "accent")]
    pairs += [("onCover", "cover"), ("coverAccent", "cover")]
    pairs += [("onAccent", fill) for fill in ACCENTS]
    assert [p for p in pairs if contrast(*map(theme.hex, p)) < READABLE] == []
    assert MOODS[name]


def test_a_blank_deck_speaks_the_rooms_language():
    assert shown(SLIDES.blank("zh").slides[0]) == "标题\n副标题"


def test_the_renderer_is_the_built_player(tmp_path, monkeypatch):
    monkeypatch.setattr("importlib.resources.files", lambda package: tmp_path)
    with pytest.raises(GreenroomError, match="make setup"):
        SLIDES.renderer()
    (tmp_path / "static/players").mkdir(parents=True)
    (tmp_path / "static/players/slides.html").write_text("<p>潮</p>", encoding="utf-8")
    assert SLIDES.renderer() == "<p>潮</p>"
