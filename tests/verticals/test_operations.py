import json
import re

import pytest

from greenroom.core.errors import Invalid, TooLarge
from greenroom.verticals.canvas.layouts import LAYOUTS
from greenroom.verticals.canvas.slide import Content
from greenroom.verticals.canvas.themes import THEMES
from greenroom.verticals.slides import Deck
from tests.verticals.decks import PIXELS, sample
from tests.verticals.fakes import SLIDES, edited, element, invoke, pointer, shown

KINDS = ["text", "image", "shape", "line", "chart", "table", "latex", "code"]


@pytest.fixture
def deck():
    deck = sample()
    yield deck
    assert deck.slides[:-1] == sample().slides[:-1], "An operation changed the deck it was given."


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_new_slide_is_ready_to_edit(deck, layout):
    after = invoke(deck, "addSlide", layout=layout, position=1, id="new")
    assert (after.slides[1].id, after.slides[1].layout) == ("new", layout)
    assert invoke(after, "slideCount") == len(deck.slides) + 1
    assert SLIDES.check(after) == []


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_slide_keeps_its_words_in_any_layout(deck, layout):
    for slide in deck.slides[:-1]:
        after = invoke(deck, "setLayout", slideId=slide.id, layout=layout).slide(slide.id)
        said = slide.model_copy(
            update={"elements": [e for e in slide.elements if e.slot != "decor"]}
        )
        assert all(line in shown(after) for line in shown(said).splitlines())


def test_laying_a_slide_out_again_changes_nothing(deck):
    for slide in deck.slides:
        assert invoke(deck, "setLayout", slideId=slide.id, layout=slide.layout) == deck


def test_a_chart_becomes_a_table_and_back(deck):
    table = invoke(deck, "setLayout", slideId="chart", layout="table")
    assert element(table.slide("chart"), "figure-1").rows[:2] == [["", "Metres"], ["Fundy", "16"]]
    assert invoke(table, "setLayout", slideId="chart", layout="chart") == deck


def test_uploads_styling_and_added_elements_survive_a_new_layout(deck):
    run = pointer(deck, "picture", "title-1") + "/paragraphs/0/runs/0/color"
    source = pointer(deck, "picture", "figure-1") + "/src"
    after = edited(
        deck,
        [{"op": "add", "path": p, "value": v} for p, v in ((run, "#ff0000"), (source, PIXELS))],
    )
    after = invoke(after, "addElement", slideId="picture", type="shape", id="heading-1")
    slide = invoke(after, "setLayout", slideId="picture", layout="cards").slide("picture")
    assert element(slide, "title-1").paragraphs[0].runs[0].color == "#ff0000"
    assert element(slide, "figure-1").src == PIXELS
    assert element(slide, "heading-1").type == "shape"


def test_set_content_changes_only_what_it_names(deck):
    before = invoke(deck, "getContent", slideId="cards")["content"]
    after = invoke(deck, "setContent", slideId="cards", content={"title": "New"})
    assert invoke(after, "listSlides")["slides"][3]["content"] == before | {"title": "New"}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_element_has_defaults(kind):
    deck = invoke(Deck(slides=[{"id": "s"}]), "addElement", slideId="s", type=kind)
    assert [e.type for e in deck.slides[0].elements] == [kind]
    assert SLIDES.check(deck) == []


def test_a_theme_restyles_without_moving_anything(deck):
    after = invoke(deck, "setTheme", name="midnight")
    assert (after.theme, after.slides) == (THEMES["midnight"], deck.slides)
    assert [theme["name"] for theme in invoke(deck, "listThemes")["themes"]] == list(THEMES)
    assert [it["sample"]["layout"] for it in invoke(deck, "listLayouts")["layouts"]] == list(
        LAYOUTS
    )


@pytest.mark.parametrize(
    ("op", "params", "message"),
    [
        ("setLayout", {"slideId": "gone", "layout": "cards"}, "no slide with the id 'gone'"),
        ("addSlide", {"id": "title"}, "is taken"),
        ("addElement", {"slideId": "title", "type": "text", "properties": {"x": "far"}}, "x: "),
    ],
)
def test_refusals_say_what_is_wrong(deck, op, params, message):
    with pytest.raises(Invalid, match=message):
        invoke(deck, op, **params)


def test_a_full_deck_takes_no_more():
    with pytest.raises(TooLarge, match="500 slides"):
        invoke(Deck(slides=[{"id": f"s{n}"} for n in range(500)]), "addSlide")


def test_the_skill_names_real_operations_and_valid_content():
    [skill] = SLIDES.manifest.skills
    assert set(re.findall(r"`slides\.(\w+)`", skill.instructions)) <= set(
        SLIDES.manifest.operations
    )
    example = json.loads(re.search(r"```json(.*?)```", skill.instructions, re.S)[1])
    assert Content.model_validate(example).chart.labels == ["A", "B"]
