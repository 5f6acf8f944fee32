import pytest
from jsonpatch import apply_patch

from greenroom.verticals.canvas.content import read_title
from greenroom.verticals.lesson.document import Lesson
from tests.support.lessons import sample_lesson
from tests.test_docs import example
from tests.verticals.lessons import LESSONS, kinds, sample


def settled(*scenes):
    lesson = LESSONS.settle(Lesson(scenes=scenes))
    assert LESSONS.settle(lesson) == lesson
    return lesson


def question(*answer, **fields):
    texts = {"moon": "The Moon", "sun": "The Sun", "wind": "$w^2$", "letter": "C"}
    options = [{"id": name, "text": text} for name, text in texts.items()]
    return {"question": "What pulls?", "options": options, "answer": answer} | fields


@pytest.mark.parametrize(
    ("key", "ids"),
    [
        ("sun", ["sun"]),
        ("The Sun", ["sun"]),
        (" the  sun.", ["sun"]),
        ("$w^2$", ["wind"]),
        ("（Ａ）", ["moon"]),
        ("b", ["sun"]),
        ("B. The Sun", ["sun"]),
        ("选项B", ["sun"]),
        ("C", ["letter"]),
        ("A, C", ["moon", "wind"]),
        ("A and B", ["moon", "sun"]),
        ("ＡＢ", ["moon", "sun"]),
        ("bad", ["bad"]),
        ("E", ["E"]),
        ("", [""]),
    ],
)
def test_a_key_resolves_to_its_options(key, ids):
    lesson = settled({"type": "quiz", "questions": [question(key, type="multiple")]})
    assert lesson.scenes[0].questions[0].answer == ids


def test_question_ids_are_unique_across_the_lesson():
    quizzes = [{"type": "quiz", "questions": [question("A", id="q")] * 2}] * 2
    ids = [each.id for scene in settled(*quizzes).scenes for each in scene.questions]
    assert ids == ["q", "q-2", "q-3", "q-4"]


def test_one_discussion_comes_last_and_drawings_get_their_boxes():
    talk = [{"type": "discussion", "topic": topic} for topic in ("first", "second")]
    script = [*talk, {"type": "wb_draw_text", "content": "Tides"}]
    drawing, discussion = settled({"type": "slide", "actions": script}).scenes[0].actions
    assert discussion.topic == "second"
    assert None not in (drawing.x, drawing.y, drawing.width, drawing.height)


def test_a_pending_slide_shows_its_title_and_keeps_its_planned_layout():
    planned = {"type": "slide", "status": "pending", "title": "Old", "slide": {"layout": "steps"}}
    renamed = settled(planned).scenes[0].json_value() | {"title": "New"}
    slide = settled(renamed).scenes[0].slide
    assert (read_title(slide), slide.layout, slide.status) == ("New", "steps", "pending")


def test_the_manuals_example_is_sound():
    lesson = LESSONS.settle(Lesson.model_validate_json(example("lessons.md", "json")))
    assert (lesson.scenes[0].title, LESSONS.check(lesson)) == ("Why?", [])


@pytest.mark.parametrize("lesson", [sample(), LESSONS.blank("en"), LESSONS.blank("zh")])
def test_a_sound_lesson_has_no_flaws(lesson):
    assert LESSONS.check(lesson) == []


@pytest.mark.parametrize(
    ("path", "value", "code"),
    [
        ("/scenes/0/slide/elements/0/x", 990, "off_canvas"),
        ("/scenes/0/actions/1/elementId", "gone", "no_such_element"),
        ("/scenes/1/actions/4/agentId", "gone", "no_such_agent"),
        ("/scenes/2/actions/4/y", 50, "overlap"),
        ("/scenes/2/actions/5/y", 500, "off_canvas"),
        ("/scenes/3/actions/1/target", "gone", "no_such_element"),
        ("/scenes/3/widget/expression", "x +* (", "bad_formula"),
        ("/scenes/4/questions/0/answer", [], "no_key"),
        ("/scenes/4/questions/0/answer", ["Z"], "no_key"),
        ("/scenes/4/questions/0/answer", ["a", "b"], "several_keys"),
        ("/scenes/5/project/issues", [], "empty_scene"),
    ],
)
def test_a_flaw_is_reported_where_it_is(path, value, code):
    edited = apply_patch(sample_lesson(), [{"op": "replace", "path": path, "value": value}])
    flaws = LESSONS.check(LESSONS.settle(Lesson.model_validate(edited)))
    assert [flaw.code for flaw in flaws if path.startswith(flaw.path)] == [code]


def test_neither_a_guest_nor_an_agent_in_class_can_read_an_answer():
    document = sample_lesson()
    document["findings"] = [{"name": "Web", "url": "https://example.com/", "quote": "SECRET"}]
    quiz, project = document["scenes"][4:]
    for scene in (quiz, project):
        scene |= dict.fromkeys(("description", "searchWords"), "SECRET")
        scene |= {"keyPoints": ["SECRET"], "citations": [{"name": "Book", "quote": "SECRET"}]}
    for each in quiz["questions"]:
        each |= {"explanation": "SECRET", "rubric": "SECRET", "answer": ["SECRET"]}
    project["project"]["issues"][0]["criteria"] = "SECRET"
    lesson = Lesson.model_validate(document)

    seen = LESSONS.view(lesson, "guest")

    assert "SECRET" not in seen.model_dump_json()
    assert kinds(seen.scenes[4].questions) == kinds(lesson.scenes[4].questions)
    assert LESSONS.view(lesson, "member") == lesson
    told = LESSONS.showing(seen, "s5").description
    assert "dark cupboard" in told and "(right)" not in told


def test_agents_are_told_what_is_showing():
    slide, plot = (LESSONS.showing(sample(), name) for name in ("s2", "s4"))
    assert slide.elements["detail-2"] == "Roots draw it up from the soil"
    assert "Class clown: So plants do not eat soil?" in slide.description
    assert (slide.language, len(slide.cast), "Chlorophyll" in slide.gist) == ("English", 6, True)
    assert (plot.elements, plot.targets[2:]) == ({}, ["c", "k"])
    assert "Check yourself" in LESSONS.showing(sample(), None).description
