import pytest

from greenroom.core.errors import Conflict, ModelFailed
from greenroom.verticals.canvas.content import read_content
from tests.verticals.fakes import Scripted
from tests.verticals.lessons import LESSONS, kinds, sample, spoken

sizes = pytest.mark.parametrize("small", [False, True], ids=["large", "small"])


async def revised(llm, scene_id, instruction):
    """The scene before and after. The rest of the lesson is untouched, and it has no flaws."""
    old = sample()
    new = LESSONS.settle((await LESSONS.revise(old, scene_id, instruction, llm))(old))
    assert LESSONS.check(new) == []
    assert new.with_scene(old.scene(scene_id)) == old
    return old.scene(scene_id), new.scene(scene_id)


@sizes
@pytest.mark.parametrize("scene_id", ["s1", "s2", "s3", "s4", "s5", "s6"])
async def test_any_scene_is_revised_unless_it_was_edited_meanwhile(small, scene_id):
    llm = Scripted(small=small, InteractiveScene={"function_of_x": "x^2"})
    old, new = await revised(llm, scene_id, "make it simpler")
    assert new != old and new.type == old.type
    assert all("make it simpler" in text for text in llm.texts)

    change = await LESSONS.revise(sample(), scene_id, "make it simpler", llm)
    with pytest.raises(Conflict):
        change(sample().with_scene(old.model_copy(update={"title": "Mine"})))


async def test_the_script_is_rewritten_to_suit_the_new_slide():
    points = {"title": "Three needs", "points": ["Sunshine", "Rain"]}
    llm = Scripted(LayoutChoice={"layout": "bullets"}, BulletsSlide=points)
    _, new = await revised(llm, "s2", "as a list")
    assert (new.title, new.slide.layout) == ("Three needs", "bullets")
    assert "Sunshine" in llm.texts[-1] and "So plants do not eat soil?" in llm.texts[-1]


async def test_a_small_model_keeps_the_script_which_points_at_the_new_layout():
    old, new = await revised(Scripted(small=True), "s2", "turn this into bullet points")
    assert (new.slide.layout, spoken(new)) == ("bullets", spoken(old))
    assert [it.element_id for it in new.actions if it.type != "speech"] == ["points-1"] * 2


@sizes
async def test_a_request_about_the_script_leaves_the_slide(small):
    old, new = await revised(Scripted(small=small), "s2", "end with a discussion")
    assert (new.slide, new.actions[-1].type) == (old.slide, "discussion")


async def test_a_question_that_stays_keeps_its_ids():
    same = {
        "question": "Which of these does photosynthesis use?",
        "right_answers": ["Light", "Water"],
        "wrong_answers": ["Soil", "Oxygen"],
        "explanation": "Clearer now.",
    }
    quiz = {"single_choice": [], "multiple_choice": [same], "short_answer": []}
    llm = Scripted(QuizScene=quiz)
    old, new = await revised(llm, "s5", "keep only the second question")
    assert "- Water (right)" in llm.texts[0]
    assert new.questions == [old.questions[1].model_copy(update={"explanation": "Clearer now."})]


@pytest.mark.parametrize(
    ("instruction", "ids"),
    [("add a question on roots", ["q1", "q2", "q3", None]), ("delete question 2", ["q1", "q3"])],
)
async def test_a_small_model_leaves_the_other_questions_alone(instruction, ids):
    old, new = await revised(Scripted(small=True), "s5", instruction)
    assert [each.id if each in old.questions else None for each in new.questions] == ids


async def test_a_reply_with_nothing_usable_changes_nothing():
    with pytest.raises(ModelFailed, match="nothing"):
        await revised(Scripted(), "s4", "steeper")


@pytest.mark.parametrize(
    ("scene_id", "instruction", "kind"),
    [
        ("s2", "turn this into a quiz", "quiz"),
        ("s2", "改成配对练习", "interactive"),
        ("s5", "make it a slide", "slide"),
        ("s5", "make it a bit harder", "quiz"),
    ],
)
async def test_a_scene_becomes_another_type(scene_id, instruction, kind):
    old, new = await revised(Scripted(), scene_id, instruction)
    assert (new.type, new.title, new.status) == (kind, old.title, "ready")


async def test_the_theme_is_revised_alone():
    old = sample()
    new = (await LESSONS.revise(old, None, "use midnight", Scripted(small=True)))(old)
    assert (new.theme.name, kinds(new.scenes)) == ("midnight", kinds(old.scenes))
    assert read_content(new.scenes[1].slide) == read_content(old.scenes[1].slide)
