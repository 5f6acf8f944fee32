import pytest

from greenroom.verticals.canvas.tinting import is_dark
from tests.verticals.decks import PIXELS, sample
from tests.verticals.fakes import SLIDES, Scripted, edited, element, invoke, pointer, shown

LINES = ["One", "Two", "Three"]


async def revised(deck, slide_id, instruction, llm):
    return (await SLIDES.revise(deck, slide_id, instruction, llm))(deck)


@pytest.mark.parametrize("small", [False, True])
async def test_each_slide_is_rewritten_alone(small):
    deck = sample()
    for slide in deck.slides:
        after = await revised(deck, slide.id, "simpler", Scripted(small=small))
        assert after.slide(slide.id).layout == slide.layout
        assert "sample" in shown(after.slide(slide.id))
        assert after.with_slide(slide) == deck


@pytest.mark.parametrize("small", [False, True])
async def test_hand_edits_and_uploads_are_respected(small):
    deck = sample()
    title, picture = pointer(deck, "picture", "title-1"), pointer(deck, "picture", "figure-1")
    points = pointer(deck, "picture", "points-1")
    edits = {
        f"{title}/x": 20,
        f"{points}/paragraphs/0/runs/0/text": "By hand",
        f"{picture}/src": PIXELS,
    }
    deck = edited(deck, [{"op": "replace", "path": p, "value": v} for p, v in edits.items()])
    llm = Scripted(
        small=small, PictureSlide={"points": LINES}, Retouch={"very_short_phrases": LINES}
    )
    slide = (await revised(deck, "picture", "shorter", llm)).slide("picture")
    assert "By hand" in llm.texts[-1]
    assert "base64" not in llm.texts[-1]
    assert shown(slide).endswith("One\nTwo\nThree")
    assert (element(slide, "title-1").x, element(slide, "figure-1").src) == (20, PIXELS)


@pytest.mark.parametrize(
    ("instruction", "layout"),
    [
        ("turn this into a table", "table"),
        ("make it a pie chart", "chart"),
        ("use two columns", "columns"),
        ("改成时间线", "steps"),
        ("fewer words in the cards", "cards"),
        ("mention the water table", "cards"),
    ],
)
async def test_a_small_model_changes_layout_only_when_asked(instruction, layout):
    deck = await revised(sample(), "cards", instruction, Scripted(small=True))
    assert deck.slide("cards").layout == layout


async def test_a_capable_model_chooses_the_layout():
    deck = await revised(sample(), "cards", "compare", Scripted(LayoutChoice={"layout": "table"}))
    assert element(deck.slide("cards"), "figure-1").type == "table"


async def test_a_slide_deleted_meanwhile_stays_deleted():
    change = await SLIDES.revise(sample(), "title", "shorter", Scripted())
    deleted = edited(sample(), [{"op": "remove", "path": "/slides/0"}])
    assert change(deleted) == deleted


@pytest.mark.parametrize(
    ("instruction", "dark"), [("make it dark", True), ("深色一点", True), ("too dark", False)]
)
async def test_a_small_model_cannot_miss_light_or_dark(instruction, dark):
    deck = await revised(sample(), None, instruction, Scripted(small=True))
    assert is_dark(deck.theme) == dark


async def test_a_theme_takes_a_brand_colour_and_a_font():
    llm = Scripted(ThemeChoice={"theme": "keep", "heading_font": "serif"})
    theme = (await revised(sample(), None, "serif titles, in our #8a1538", llm)).theme
    assert (theme.name, theme.colors.accent) == ("ocean", "#8a1538")
    assert theme.fonts.heading.family == "Times New Roman"


@pytest.mark.parametrize(
    ("slide_id", "instruction", "key", "count"),
    [
        ("bullets", "call it Moon Magic in the title", "title", None),
        ("title", "make the subtitle a question", "subtitle", None),
        ("bullets", "add a point about surfers", "points", 5),
        ("bullets", "删掉最后一点", "points", 3),
        ("bullets", "remove the point about the Sun", "points", 3),
        ("cards", "mention surfers", "items", 4),
        ("cards", "remove the second card", "items", 2),
        ("chart", "shorten the points", "points", 2),
        ("picture", "change the picture", "emoji", None),
    ],
)
async def test_a_small_model_touches_only_what_was_named(slide_id, instruction, key, count):
    deck, llm = sample(), Scripted(small=True, Retouch={"one_word": "Whales"})
    before = invoke(deck, "getContent", slideId=slide_id)["content"]
    after = invoke(await revised(deck, slide_id, instruction, llm), "getContent", slideId=slide_id)
    assert [name for name, value in after["content"].items() if before[name] != value] == [key]
    assert count in (None, len(after["content"][key]))
    assert after["notes"] == deck.slide(slide_id).notes
