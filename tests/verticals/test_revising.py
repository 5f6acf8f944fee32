import pytest

from greenroom.verticals.canvas.tinting import is_dark
from tests.verticals.decks import PIXELS, sample
from tests.verticals.fakes import SLIDES, Scripted, edited, element, pointer, shown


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
    edits = {
        f"{title}/x": 20,
        f"{title}/paragraphs/0/runs/0/text": "By hand",
        f"{picture}/src": PIXELS,
    }
    deck = edited(deck, [{"op": "replace", "path": p, "value": v} for p, v in edits.items()])
    llm = Scripted(small=small, PictureSlide={"points": ["One", "Two"]})
    slide = (await revised(deck, "picture", "shorter", llm)).slide("picture")
    assert "By hand" in llm.texts[-1]
    assert "base64" not in llm.texts[-1]
    assert shown(slide).endswith("One\nTwo")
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
