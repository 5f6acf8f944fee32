import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greenroom.studio.vertical import Brief
from greenroom.verticals.canvas.cleaning import clean_code, clean_latex, clean_line
from greenroom.verticals.canvas.drafts import draft_schema, read_draft
from greenroom.verticals.canvas.layouts import LAYOUTS
from greenroom.verticals.canvas.slide import Content
from greenroom.verticals.slides import Deck, languages
from tests.verticals.fakes import SLIDES, Scripted, edited, generate, invoke, pointer, shown

both_sizes = pytest.mark.parametrize("small", [False, True])


@both_sizes
@pytest.mark.parametrize("parts", [1, 2, 8, 30])
async def test_nonsense_builds_exactly_the_parts_asked_for_in_two_rounds(small, parts):
    llm = Scripted(small=small)
    deck = await generate(llm, parts=parts)
    assert [part.status for part in SLIDES.parts(deck)] == ["ready"] * parts
    assert len(llm.prompts) == 1 + parts
    assert SLIDES.check(deck) == []
    assert SLIDES.settle(Deck.model_validate(deck.json_value())) == deck
    assert "maxLength" not in json.dumps(llm.schemas)
    assert len({(p.rules, *p.context) for p in llm.prompts[1:]}) == 1
    assert llm.prompts[0].context[0] == llm.prompts[1].context[0]


async def test_the_outline_decides_up_to_thirty():
    assert len((await generate(Scripted(items=99))).slides) == 30


LITTER = [
    "$",
    "**",
    "\\",
    r"\frac{",
    "}",
    "^",
    "\n",
    "\0",
    "\x0b",
    "\ud800",
    "潮",
    " ",
    "a",
    "1. ",
    "<b>",
]
strings = st.lists(st.sampled_from(LITTER), max_size=12).map("".join) | st.text(max_size=30)


def replies(shape, root):
    if "$ref" in shape:
        return replies(root["$defs"][shape["$ref"].rpartition("/")[2]], root)
    if "enum" in shape:
        return st.sampled_from(shape["enum"])
    if shape["type"] == "object":
        return st.fixed_dictionaries({k: replies(v, root) for k, v in shape["properties"].items()})
    if shape["type"] == "array":
        sizes = {"min_size": shape["minItems"], "max_size": shape["maxItems"]}
        return st.lists(replies(shape["items"], root), **sizes)
    return st.floats() if shape["type"] == "number" else strings


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(derandomize=True, max_examples=20, deadline=None, database=None)
@given(data=st.data(), small=st.booleans())
def test_any_reply_that_fits_the_schema_makes_a_valid_slide(layout, data, small):
    schema = draft_schema(layout, small, retitle=True)
    shape = schema.model_json_schema()
    content, notes = read_draft(schema.model_validate(data.draw(replies(shape, shape))), Content())
    deck = SLIDES.settle(Deck(slides=[{"layout": layout, "content": content, "notes": notes}]))
    assert Deck.model_validate_json(deck.model_dump_json()) == deck


@both_sizes
@pytest.mark.parametrize(
    ("text", "tag", "name"),
    [
        ("给初中生讲 Python 循环", "zh", "Simplified Chinese"),
        ("潮の満ち引きについて", "ja", "Japanese"),
        ("The poems of 李白, for beginners", "en", "English"),
        ("irregular verbs in French", "en", "English"),
        ("ocean tides, in French", "fr", "French"),
    ],
)
async def test_every_call_carries_the_language(small, text, tag, name):
    llm = Scripted(small=small)
    deck = await generate(llm, text)
    await SLIDES.revise(deck, "s2", "shorter", llm)
    await SLIDES.revise(deck, None, "darker", llm)
    assert deck.language == tag
    # Among languages in Latin script, it is the outline that tells.
    assert all(name in prompt for prompt in llm.texts[tag == "en" :])


def test_a_small_model_cannot_leave_plain_english():
    request = "sign-up for Friday's dinner, ask about allergies"
    assert languages.choices(request, small=True) == ["English"]
    assert languages.choices(f"{request}, in Italian", small=True) == ["Italian"]
    assert "Italian" in languages.choices(request, small=False)
    assert "Spanish" in languages.choices("resumen de Pride and Prejudice", small=True)


@both_sizes
@pytest.mark.parametrize(
    ("filler", "fact", "title"),
    [
        (
            "The sea rises and falls along the coast. ",
            "The Severn bore travels at 21 km/h.",
            "Severn bores",
        ),
        ("海水沿着海岸涨落。", "钱塘江大潮高达九米。", "钱塘江的潮"),
    ],
)
async def test_a_fact_deep_in_a_long_source_reaches_its_slide(small, filler, fact, title):
    plan = {
        "slides": [{"title": title, "layout": "bullets", "covers": ""}],
        "slide_titles": [title],
    }
    for source in (filler * 9000 + fact, filler * 7001 + fact + filler * 2000):
        llm = Scripted(small=small, Outline=plan)
        await generate(llm, parts=2, source=source)
        assert fact in llm.prompts[2].task
        assert max(map(len, llm.texts)) < (2_100 if small else 64_000)


async def test_a_small_model_gets_short_prompts_and_no_senseless_layouts():
    titles = ["Example tides", "Tide data", "Spring vs neap", "How tides form", "Summary"]
    llm = Scripted(small=True, Outline={"slide_titles": titles})
    layouts = [slide.layout for slide in (await generate(llm)).slides]
    assert layouts == ["title", "bullets", "picture", "columns", "steps", "closing"]
    assert max(map(len, llm.texts)) < 330
    assert (await generate(llm, "programming tide tables")).slides[1].layout == "code"


async def test_a_pending_slide_is_readable_and_respects_edits_made_meanwhile():
    llm, brief = Scripted(), Brief(text="tides")
    outline = await SLIDES.outline(brief, llm)
    assert all(part.title and part.status == "pending" for part in SLIDES.parts(outline))
    change = await SLIDES.write_part(outline, "s2", brief, llm)
    path = pointer(outline, "s2", "title-1") + "/paragraphs/0/runs/0/text"
    retitled = edited(outline, [{"op": "replace", "path": path, "value": "Mine"}])
    assert shown(change(retitled).slide("s2")).startswith("Mine\n")
    deleted = edited(outline, [{"op": "remove", "path": "/slides/1"}])
    written = invoke(outline, "setContent", slideId="s2", content={"points": ["Mine"]})
    assert (change(deleted), change(written)) == (deleted, written)
    failed = SLIDES.mark_part(outline, "s2", "failed")
    assert [part.status for part in SLIDES.parts(failed)][:3] == ["pending", "failed", "pending"]
    assert change(failed).slide("s2").status == "ready"


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("* Slide 1: **Tides**,", "Tides"),
        ("The **Moon** pulls", "The **Moon** pulls"),
        ("3、4、5", "3、4、5"),
        ("- 5", "- 5"),
        ("**Half bold", "Half bold"),
        ("第一页：潮汐，", "潮汐"),
        ("-5 °C at 3.5 m", "-5 °C at 3.5 m"),
        ("3.5 metres", "3.5 metres"),
        (r"v=\frac{s}{t}", r"$v=\frac{s}{t}$"),
        (r"so \( x^2 \) grows", "so $x^2$ grows"),
        (r"Open C:\temp", r"Open C:\temp"),
        ("costs $5 or $6", "costs $5 or $6"),
    ],
)
def test_litter_is_swept_and_meaning_kept(written, kept):
    assert clean_line(written) == kept


def test_fences_come_off_code_and_formulas():
    assert clean_code("```python\nif x:\n    y()\n```") == "if x:\n    y()"
    assert clean_latex(r"$$\\frac{a}{b}$$") == clean_latex(r"\[ \frac{a}{b} \]") == r"\frac{a}{b}"
