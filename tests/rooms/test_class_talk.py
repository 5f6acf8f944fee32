"""Messages that are sent from a lesson while it plays."""

import pytest

from tests.support.lessons import sample_lesson, staged
from tests.support.model import prompt_of
from tests.support.scripts import do, in_order, script
from tests.support.server import ok

TEACHER, ASSISTANT, CLOWN = "AI teacher", "AI assistant", "Class clown"


@pytest.fixture
def lesson(room):
    return staged(room)


def at(lesson, scene="s2"):
    return {"selection": {"artifactId": lesson.id, "partId": scene, "playing": True}}


def test_the_teacher_answers_a_learner_although_the_director_would_end(room, lesson, model):
    learner, scene = room.join(name="Mia"), lesson.document()["scenes"][1]
    ok(learner.api.put("/api/me/learner-profile", json={"nickname": "Mimi", "bio": "I grow beans"}))
    element = next(e["id"] for e in scene["slide"]["elements"] if e["slot"] == "title")
    pointing = [do("spotlight", elementId=element), do("laser", elementId="nothing")]
    model.script(TEACHER, script("No.", *pointing, "See:", do("wb_draw_latex", latex="1")))
    model.script("director", "END")

    with room.events() as events:
        learner.post("But is 1 prime?", **at(lesson))
        assert events.until("done")["totalAgents"] == 1

    assert in_order(events.seen) == ["No.", "spotlight", "See:", "wb_draw_latex"]
    assert [each["stage"] for each in events.of("thinking")] == ["agent_loading", "director"]
    assert events.of("whiteboard") == events.of("cue_user") == []
    asked = model.requests[0]
    assert not asked.get("tools")
    for told in "Mia (human): But is 1", scene["title"], element, "Mimi", "beans", "Speak English":
        assert told in prompt_of(asked)
    assert "AI teacher (teacher, priority 10)" in model.prompt("director")


def test_each_round_draws_on_a_clean_board_and_students_do_not_point(room, lesson, model):
    ok(
        room.api.post(
            f"{room.path}/whiteboard",
            json={"name": "wb_draw_text", "params": {"content": "agenda"}},
        )
    )
    note = do("wb_draw_text", content="note")
    model.script(TEACHER, script(note), script(note))
    model.script(CLOWN, script(do("laser", elementId="title"), note))
    model.script("director", CLOWN, "USER", "END")

    with room.events() as events:
        first, second = room.ask("Show me", **at(lesson))
        assert events.until("cue_user")["fromAgentId"] == second["agentId"]
    [again] = room.ask("Once more", **at(lesson))

    tops = [reply["actions"][0]["params"]["y"] for reply in (first, second, again)]
    assert tops[0] == tops[2] < tops[1]
    assert ": note" in model.prompt(CLOWN)
    assert "agenda" not in model.prompt(CLOWN)


def test_a_discussion_opens_with_its_trigger_and_ends_at_the_saved_limit(room, lesson, model):
    settings = ok(room.api.get("/api/lesson-settings"))
    ok(room.api.put("/api/lesson-settings", json=settings | {"maxTurns": 2}))
    model.script("director", ASSISTANT, TEACHER)
    topic = {"agentId": "default-3", "prompt": "Take a side."}
    try:
        answers = room.ask("Do plants eat?", discussion=topic, **at(lesson))
    finally:
        ok(room.api.put("/api/lesson-settings", json=settings))
    assert [each["author"] for each in answers] == [CLOWN, ASSISTANT]
    assert len(model.asked("director")) == 1
    assert "Open the discussion. Take a side." in prompt_of(model.requests[0])


def test_two_empty_turns_end_the_round(room, lesson, model):
    model.script(TEACHER, "[]", "")
    model.script(ASSISTANT, "", "I can take this one.")
    model.script("director", "END")
    assert room.speakers("Why?", **at(lesson)) == []
    assert len(model.requests) == 2
    assert room.speakers("Why?", **at(lesson)) == [ASSISTANT]


def test_the_rooms_agents_answer_when_mentioned_or_when_nothing_plays(server, room, lesson):
    assert room.speakers("@Bob and @teacher, why?", **at(lesson)) == [TEACHER, "Bob"]
    assert room.speakers("Why?", selection={"artifactId": lesson.id})[0] in ("Ann", "Cy")
    assert server.room().speakers("Why?", **at(lesson)) == ["Ann", "Bob", "Cy"]


def test_a_lesson_cannot_choose_a_model_or_tell_a_quiz_key(room, model):
    document = sample_lesson()
    document["cast"] = [{"id": "t", "name": "Ms Lee", "model": "nobody:nothing", "type": "shell"}]
    question = document["scenes"][4]["questions"][0]
    assert room.speakers("Which is it?", **at(staged(room, document), "s5")) == ["Ms Lee"]
    assert len(model.requests) == 1
    assert question["explanation"] not in model.prompt("Ms Lee")


def test_in_a_directed_room_the_teacher_is_first_for_questions(server, model):
    room = server.room(None, mode="directed")
    model.script("director", "END", "END", "END")
    assert room.speakers("Why is it green?") == room.speakers("叶子为什么是绿的") == [TEACHER]
    assert room.speakers("Nice weather.") == [ASSISTANT]


def test_without_advice_a_question_gets_one_answer(room, lesson, model):
    model.script("director", "Hard to say.")
    assert [each["author"] for each in room.ask("Why green?", **at(lesson))] == [TEACHER]
