import json
from dataclasses import dataclass

import pytest

from greenroom.core.briefing import LearnerProfile
from greenroom.core.default_cast import default_cast
from greenroom.core.errors import ModelFailed
from greenroom.core.records import Citation, Persona
from greenroom.sources.reading import Passage, Reading
from greenroom.studio.supplies import Supplies
from greenroom.studio.vertical import Brief
from tests.support.documents import picture, png
from tests.verticals.fakes import Scripted
from tests.verticals.lessons import LESSONS, entry, generate, kinds, spoken, written

sizes = pytest.mark.parametrize("small", [False, True], ids=["large", "small"])

PAGES = [f"Harbour {n} keeps its ledgers, nets and ropes in a shed. " * 5 for n in range(300)]
FACT = "The amphidromic point near Tahiti never experiences any tidal range."


def book(figures=None):
    pages = enumerate([*PAGES, FACT], 1)
    passages = [Passage(text, Citation(name="b", source_id="b", page=n)) for n, text in pages]
    return Reading(passages, figures)


@dataclass
class Providers:
    offered: tuple
    found: object = ()

    def offers(self, kind, asked=None):
        return kind in self.offered and asked is not False

    async def search(self, query):
        if isinstance(self.found, Exception):
            raise self.found
        return list(self.found)


@sizes
@pytest.mark.parametrize("parts", [1, 2, 3, 8, 30])
async def test_exactly_the_scenes_asked_for_take_one_call_each(small, parts):
    llm = Scripted(small=small)
    lesson = await generate(llm, parts=parts, agent_mode="preset")
    types = kinds(lesson.scenes)
    assert (len(types), len(llm.prompts), types[0]) == (parts, parts + 1, "slide")
    assert ("quiz" in types) == (parts >= 3)
    assert parts < 8 or (types.count("interactive") in (1, 2) and types.count("pbl") == 1)
    assert all(scene.status == "ready" and spoken(scene) for scene in lesson.scenes)


@sizes
async def test_slides_are_performed(small):
    lesson = await generate(Scripted(small=small), parts=8)
    script = [action for scene in lesson.scenes for action in scene.actions]
    assert {"spotlight", "wb_draw_text", "discussion", "widget_highlight"} <= set(kinds(script))
    assert kinds(script).count("wb_open") == kinds(script).count("wb_close")
    asked = next(n for n, it in enumerate(script) if it.type == "speech" and it.agent_id)
    assert script[asked].agent_id == lesson.cast[-1].id
    assert (script[asked + 1].type, script[asked + 1].agent_id) == ("speech", None)


@sizes
async def test_every_call_carries_the_language_the_audience_and_the_learner(small):
    llm, profile = Scripted(small=small), LearnerProfile(nickname="小明", bio="喜欢冲浪")
    lesson = await generate(llm, "给我讲讲潮汐", parts=8, audience="初二", profile=profile)
    assert lesson.language == "zh"
    for text in llm.texts:
        assert text.endswith("Write in Simplified Chinese.")
        assert "初二" in text and "小明. 喜欢冲浪" in text


async def test_a_language_that_only_the_model_can_tell_is_inferred_once():
    llm = Scripted(LessonOutline={"language": "French"})
    await generate(llm, "les marées", agent_mode="preset")
    assert [text.endswith("Write in French.") for text in llm.texts] == [False] + [True] * 4


@sizes
async def test_a_fact_on_the_last_page_reaches_its_scene_and_is_cited(small):
    title = "Amphidromic points"
    plan = {"scenes": [entry(title)], "main_ideas": ["Introduction", title, title]}
    llm = Scripted(small=small, LessonOutline=plan, SlideScene={"teacher_begins": FACT})
    lesson = await generate(llm, supplies=Supplies(reading=book()), parts=2, agent_mode="preset")
    assert FACT in llm.texts[-1]
    assert [citation.page for citation in lesson.scenes[1].citations] == [301]
    assert max(map(len, llm.texts)) < (2_500 if small else 70_000)


async def test_a_picture_of_the_source_is_shown_whole_and_once():
    async def figures(source_id, page):
        return [png(picture())] if page == 301 else []

    async def keep(data, extension):
        return f"asset:{len(data):032}.{extension}"

    llm = Scripted(LessonOutline={"scenes": [entry("Tahiti"), entry("Amphidromic")]})
    lesson = await generate(llm, supplies=Supplies(reading=book(figures), keep=keep))
    images = [e for s in lesson.scenes[:3] for e in s.slide.elements if getattr(e, "src", None)]
    assert [image.fit for image in images] == ["contain"]


async def test_web_results_are_kept_in_the_lesson_and_cited_by_address():
    found = Citation(name="Tahiti", url="https://example.com/tahiti", quote=FACT)
    llm = Scripted(LessonOutline={"scenes": [entry("Tahiti")]})
    lesson = await generate(llm, supplies=Supplies(media=Providers(("search",), [found])), parts=2)
    assert lesson.findings == lesson.scenes[1].citations == [found]
    # After a restart there is only the document.
    again = await written(llm, {"type": "slide", "title": "Tahiti"}, findings=lesson.findings)
    assert again.citations == [found]


async def test_a_failed_search_fails_nothing():
    media = Providers(("search",), ModelFailed("unreachable", "No."))
    assert (await generate(Scripted(), supplies=Supplies(media=media))).findings == []


@pytest.mark.parametrize(
    ("offered", "wanted"),
    [((), [None] * 3), (("image",), ["image"] * 3), (("video",), [None, "video", None])],
)
async def test_media_is_ordered_only_where_it_is_offered(offered, wanted):
    llm = Scripted(LessonOutline={"scenes": [entry(t, layout="picture") for t in "ab"]})
    lesson = await generate(llm, supplies=Supplies(media=Providers(offered)))
    assert [scene.media and scene.media.kind for scene in lesson.scenes[:3]] == wanted


async def test_entries_that_lack_their_configuration_become_slides():
    plan = [entry("a", "interactive"), entry("b", "pbl", points=["", "", ""]), entry("c", "quiz")]
    lesson = await generate(Scripted(LessonOutline={"scenes": plan}))
    assert kinds(lesson.scenes) == ["slide", "slide", "slide", "quiz"]
    assert (await written(Scripted(), {"type": "interactive", "title": "a"})).type == "slide"


async def test_a_small_model_gets_a_built_in_widget_for_a_page():
    scene = {"type": "interactive", "title": "The stages of a tide", "widgetKind": "html"}
    assert (await written(Scripted(small=True), scene)).widget.kind == "ordering"


async def test_the_teacher_operates_only_what_the_widget_has():
    slider = {"letter": "a", "meaning": "Height", "least": 0, "most": 4, "usual": 1}
    moves = [
        {"does": "set", "target": target, "value": "2.5", "teacher_says": "Watch."}
        for target in ("a", "missing")
    ]
    reply = {"function_of_x": "a*sin(x)", "sliders": [slider], "demonstration": moves}
    scene = {"type": "interactive", "widgetKind": "plot"}
    actions = (await written(Scripted(InteractiveScene=reply), scene)).actions
    assert [it.state for it in actions if it.type == "widget_setState"] == [{"a": 2.5}]


async def test_a_quiz_gives_nothing_away():
    single = {
        "question": "What pulls hardest?",
        "right_answer": "A) The Moon",
        "wrong_answers": ["The Sun", "the moon.", "Wind", "All of the above"],
        "explanation": "It is near.",
    }
    invitation = "Remember the Moon! Good luck."
    llm = Scripted(QuizScene={"single_choice": [single], "teacher_invites_the_class": invitation})
    quizzes = [await written(llm, {"type": "quiz"}) for _ in range(24)]
    firsts = [quiz.questions[0] for quiz in quizzes]
    assert set(kinds(quizzes[0].questions)) == {"single", "multiple", "short_answer"}
    assert spoken(quizzes[0]) == ["Good luck."]
    assert sorted(option.text for option in firsts[0].options) == ["The Moon", "The Sun", "Wind"]
    assert {o.text for q in firsts for o in q.options if o.id in q.answer} == {"The Moon"}
    assert len({question.options[0].text for question in firsts}) > 1
    assert len({question.answer[0] for question in firsts}) > 1


async def test_a_small_models_wrong_definitions_are_made_by_code():
    terms = [{"term": name, "short_definition": name * 2} for name in "ABCD"]
    llm = Scripted(small=True, QuizScene={"vocabulary": [{"terms": terms}]})
    [question] = [
        q for q in (await written(llm, {"type": "quiz"})).questions if q.type == "multiple"
    ]
    marked = {option.text: option.id in question.answer for option in question.options}
    assert marked == {"**A**: AA": True, "**B**: BB": True, "**C**: DD": False, "**D**: CC": False}


@pytest.mark.parametrize(
    ("kind", "content", "drawn"),
    [
        ("formula", r"$$v = \frac{s}{t}$$", "wb_draw_latex"),
        ("formula", r"\frac{s", "wb_draw_text"),
        ("table", "| a | b |\n|---|---|\n| 1 | 2 |", "wb_draw_table"),
        ("pie_chart", "Body | Pull\nMoon | 68\nSun | 32", "wb_draw_chart"),
        ("line_chart", "Body | Pull\nMoon | most", "wb_draw_table"),
        ("code", "```py\nprint(1)\n```", "wb_draw_code"),
    ],
)
async def test_what_is_put_on_the_whiteboard(kind, content, drawn):
    llm = Scripted(
        SlideScene={"whiteboard": [{"kind": kind, "content": content, "teacher_says": ""}]}
    )
    script = kinds((await written(llm, {"type": "slide"})).actions)
    assert [each for each in script if each.startswith("wb_")] == ["wb_open", drawn, "wb_close"]


async def test_a_teacher_does_only_what_it_may():
    cast = [Persona(id="t", name="T", role="teacher", allowed_actions=["spotlight"])]
    scene = await written(Scripted(), {"type": "slide"}, cast=cast)
    assert set(kinds(scene.actions)) == {"speech", "spotlight", "discussion"}


@pytest.mark.parametrize("size", [1, 2, 5])
async def test_a_generated_cast_has_one_teacher(size):
    cast = (await LESSONS.outline(Brief(text="tides", agent_count=size), Scripted())).cast
    assert [each.role == "teacher" for each in cast] == [True] + [False] * (size - 1)
    assert all(each.is_generated for each in cast)


async def test_a_cast_that_will_not_do_gives_way_to_the_defaults():
    llm = Scripted(Cast={"teacher": {"name": " ", "known_for": "", "personality": ""}})
    assert (await LESSONS.outline(Brief(text="讲讲潮汐"), llm)).cast == default_cast("zh")[:3]


@pytest.mark.parametrize(
    ("chosen", "ids"),
    [
        (["ann", "bob"], ["bob", "ann"]),
        (["ann", "gone"], ["default-1", "ann"]),
        (["default-1", "bob", "bob"], ["default-1", "bob"]),
        (["gone"], ["default-1", "default-2", "default-3"]),
    ],
)
async def test_a_preset_cast_has_one_teacher_who_comes_first(chosen, ids):
    room = [Persona(id="ann", name="Ann"), Persona(id="bob", name="Bob", role="teacher")]
    lesson = await generate(Scripted(), supplies=Supplies(cast=room), parts=1, agent_ids=chosen)
    assert [each.id for each in lesson.cast] == ids
    assert [each.id for each in lesson.cast if each.role == "teacher"] == ids[:1]


@sizes
async def test_schemas_ask_only_what_strict_providers_accept(small):
    llm = Scripted(small=small)
    await generate(llm, supplies=Supplies(reading=book()), parts=30)
    for schema in llm.schemas:
        for shape in [schema, *schema.get("$defs", {}).values()]:
            assert shape["required"] == list(shape["properties"])
        assert not any(f'"{key}"' in json.dumps(schema) for key in ("anyOf", "oneOf", "pattern"))


@pytest.mark.parametrize(
    ("text", "scenes"),
    [
        ("tides in 8 scenes", 8),
        ("a six-scene lesson on tides", 6),
        ("a 20-minute lesson on tides", 8),
        ("a 45 min biology class", 18),
        ("tides, half an hour", 12),
        ("teach tides in 10 minutes", 4),
        ("a 3-hour lecture", 30),
        ("潮汐，8个场景", 8),
        ("分十二个环节讲潮汐", 12),
        ("一节20分钟的生物课", 8),
        ("潮汐，时长半小时", 12),
        ("the 15-minute city", None),
        ("why there are 60 minutes in an hour", None),
        ("Hamlet, act 3 scene 1", None),
        ("第3个场景的含义", None),
        ("24小时制", None),
    ],
)
def test_a_length_given_in_words(text, scenes):
    assert LESSONS.parts_asked(text) == scenes
