"""Joining a class, following its presenter and speaking in it."""

import pytest

from greenroom.core import limits
from tests.support.classes import Class, Learner
from tests.support.lessons import staged
from tests.support.server import ok, refusal


def names(classmates):
    return [each["name"] for each in classmates]


def test_a_link_leads_into_its_class_and_namesakes_stay_apart(server, lesson, group):
    link = group.link()
    welcome = ok(server.client().get(f"/api/join/{link['secret']}"))["lessonClass"]
    assert welcome == {"name": "7A", "artifactId": lesson.id, "lessonTitle": "Photosynthesis"}
    assert link["qr"].startswith("data:image/svg")
    assert ok(server.api.get(f"{group.room.path}/invitations"))[0]["className"] == "7A"

    first, second, _ = group.join("Sam"), group.join("sam"), group.join("Sam")
    ok(first.answer("q1", "b"))
    first.enter(group)
    Learner(group.room, lesson).enter(group)  # The teacher tries the link.
    scores = {name: row["score"] for name, row in group.rows().items()}
    assert scores == {"Sam": 1, "sam (2)": 0, "Sam (3)": 0}
    assert ok(second.api.get("/api/me"))["name"] == second.progress()["name"] == "sam (2)"


def test_classes_have_separate_results_and_a_learner_may_change_class(lesson, group):
    other = Class(lesson, "7B", "own")
    ada, bo = group.join("Ada"), other.join("Bo")
    ok(ada.answer("q1", "b"))
    ok(ada.hand(group))
    assert names(ok(bo.api.get(f"{bo.room.path}/classes"))) == ["7B"]
    assert refusal(bo.hand(group)) == (403, "not_enrolled")

    ada.enter(other)
    assert (ada.progress()["answers"], group.state()["hands"]) == ({}, [])
    ok(ada.answer("q1", "a"))
    assert (group.rows()["Ada"]["score"], other.rows()["Ada"]["score"]) == (1, 0)
    ada.enter(group)
    assert ada.progress()["answers"]["q1"]["status"] == "correct"


def test_revoking_a_link_keeps_results_and_a_new_one_restores_a_learner(server, group):
    ada, old = group.join(), group.link()
    ok(ada.answer("q1", "b"))
    group.floor(ada)
    ok(group.api.delete(f"{group.room.path}/invitations/{old['id']}"))
    assert group.link() is None
    assert refusal(ada.answer("q2", "a")) == (404, "no_such_artifact")
    assert refusal(server.client().get(f"/api/join/{old['secret']}")) == (404, "no_such_invitation")

    ok(group.api.post(f"{group.path}/link"))
    ada.enter(group)
    assert list(ada.progress()["answers"]) == list(group.rows()["Ada"]["answers"]) == ["q1"]
    assert refusal(ada.say("Hello")) == (403, "muted")


def test_ending_last_weeks_class_leaves_its_learners_in_this_weeks(room, group):
    ada, this_week = group.join(), Class(staged(room))
    ada.enter(this_week)
    ok(group.api.delete(group.path))
    assert [each["id"] for each in ok(ada.api.get(f"{room.path}/classes"))] == [this_week.id]


@pytest.mark.parametrize("doomed", ["class", "lesson", "learner"])
def test_deleting_puts_learners_out(server, lesson, group, doomed):
    ada, secret = group.join(), group.link()["secret"]
    ok(ada.answer("q1", "b"))
    paths = {
        "class": group.path,
        "lesson": lesson.path,
        "learner": f"{group.path}/learners/{ada.id}",
    }
    ok(group.api.delete(paths[doomed]))
    assert refusal(ada.api.get(ada.room.path)) == (404, "no_such_room")
    assert server.client().get(f"/api/join/{secret}").is_success == (doomed == "learner")
    if doomed == "learner":
        assert group.rows() == {}


def test_only_a_lesson_has_classes(room):
    refused = room.api.post(f"{room.create().path}/classes", json={"name": "7A"})
    assert refusal(refused) == (400, "not_a_lesson")


def test_followers_get_the_presenters_place_now_and_when_they_come_late(lesson, group):
    ada, other = group.join(), Class(lesson, "7B")
    with ada.room.events() as events:
        assert events.until("class")["lead"] is None
        group.lead("s2", action=3, playing=True, speed=1.5)
        moved = events.until("class", presenterId="owner")
    place = {"sceneId": "s2", "action": 3}
    assert moved["lead"] == place | {"playing": True, "speed": 1.5, "talk": None}
    with group.join("Bo").room.events() as events:
        assert events.until("class") == moved

    other.lead("s1")
    left = group.state()
    assert (left["presenterId"], left["lead"]["playing"]) == (None, False)
    assert left["version"] > moved["version"]
    assert ok(other.api.delete(f"{other.path}/lead"))["presenterId"] is None


def refuses_page(group, page):
    moved = group.api.put(f"{group.path}/lead", json={"sceneId": "s1", "page": page})
    return refusal(moved) == (409, "not_presenting")


def test_one_page_presents_until_another_takes_over(group):
    assert refuses_page(group, "first")
    group.lead("s1", page="first", takeOver=True)
    moved = group.lead("s2", page="first", playing=True)
    assert refuses_page(group, "second")
    assert ok(group.api.delete(f"{group.path}/lead?page=second")) == moved

    member = group.room.join("member")
    borrowed = member.api.put(f"{group.path}/lead", json={"sceneId": "s1", "page": "first"})
    assert refusal(borrowed) == (409, "not_presenting")
    assert ok(member.api.delete(f"{group.path}/lead?page=first")) == moved

    assert group.lead("s2", page="second", takeOver=True)["presenterPage"] == "second"
    assert refuses_page(group, "first")
    ok(group.api.delete(f"{group.path}/lead"))
    assert refuses_page(group, "second")


def test_a_closed_page_halts_the_class_and_the_presenters_next_one_carries_on(group):
    talk = {"roundId": "r", "state": "going"}
    group.lead("s2", action=3, playing=True, talk=talk, page="first", takeOver=True)
    closed = ok(group.api.delete(f"{group.path}/lead?page=first"))
    assert (closed["presenterId"], closed["pageClosed"]) == ("owner", True)
    lead = closed["lead"]
    assert (lead["action"], lead["playing"], lead["talk"]["state"]) == (3, False, "dismissed")
    assert refuses_page(group, "first")
    assert group.lead("s2", action=3, page="second")["pageClosed"] is False
    assert refuses_page(group, "third")


def test_learners_who_are_set_free_carry_on_from_the_presenters_place(group):
    ada = group.join()
    group.lead("s3", action=2, playing=True)
    group.floor(ada)
    assert group.rows()["Ada"]["place"] == {"sceneId": "s3", "action": 2}
    assert group.change(pacing="own")["floor"] == []
    assert ada.progress()["place"] == {"sceneId": "s3", "action": 2}
    assert refusal(ada.hand(group)) == (409, "own_pace")
    assert refusal(group.api.put(f"{group.path}/lead", json={"sceneId": "s1"})) == (409, "own_pace")
    ada.move(None)
    assert group.rows()["Ada"]["place"]["sceneId"] is None


def test_a_follower_speaks_only_with_the_floor(model, lesson, group):
    ada, bo = group.join("Ada"), group.join("Bo")
    assert refusal(ada.say("Why?")) == refusal(ada.say("/help")) == (403, "muted")
    assert refusal(ada.api.post(f"{ada.path}/questions", json={"text": "Why?"})) == (403, "muted")
    for learner in (bo, ada, bo):
        state = ok(learner.hand(group))
    assert names(state["hands"]) == ["Bo", "Ada"]

    state = group.floor(ada)
    assert (names(state["hands"]), names(state["floor"])) == (["Bo"], ["Ada"])
    assert refusal(bo.say("Me too")) == (403, "muted")
    model.script("AI teacher", "Because of chlorophyll.")
    with bo.room.events() as events:
        selection = {"artifactId": lesson.id, "partId": "s2", "playing": True}
        ada.room.post("Why is it green?", selection=selection)
        assert events.until("message", role="agent")["text"] == "Because of chlorophyll."
        events.until("done")

    group.floor(ada, given=False)
    assert refusal(ada.say("And?")) == (403, "muted")
    assert ok(bo.hand(group, up=False))["hands"] == []
    assert group.room.join().post("/help")["command"], "a guest in no class is not muted"


def test_private_questions_stay_private_and_are_remembered(model, room, lesson):
    group = Class(lesson, pacing="own")
    ada, bo = group.join("Ada"), group.join("Bo")
    assert refusal(ada.say("Why?")) == (403, "private_class")
    model.script("AI teacher", "Through stomata.")
    with room.events() as overheard:
        events = ada.ask("How does air get into my cactus?")
        room.post("/help")
        overheard.until("message", role="system")
    assert events.of("text_delta") and events.of("message")[1]["text"] == "Through stomata."
    assert "cactus" not in f"{overheard.seen}{room.messages()}{group.results()}"
    assert "stomata." not in str(overheard.seen)

    ada.ask("And at night?")
    assert "cactus" in model.prompt("AI teacher")
    bo.ask("What is glucose?")
    assert "cactus" not in model.prompt("AI teacher")
    kept = ok(ada.api.get(f"{ada.path}/questions"))
    assert [each["text"] for each in kept[:2]] == [
        "How does air get into my cactus?",
        "Through stomata.",
    ]


def test_a_learners_model_calls_are_rate_limited(lesson):
    group = Class(lesson, pacing="own")
    ada, bo = group.join("Ada"), group.join("Bo")
    too_long = {"text": "x" * (limits.ANSWER_CHARS.most + 1)}
    assert refusal(ada.api.post(f"{ada.path}/questions", json=too_long)) == (413, "over_limit")
    assert refusal(bo.api.post(f"{bo.path}/questions", json={"text": " "}))[0] == 400
    for _ in range(limits.LEARNER_CALLS.most):
        ok(ada.work(roleId="r1", text="Where do I begin?"))
    refused = ada.api.post(f"{ada.path}/questions", json={"text": "Why?"})
    assert refusal(refused) == refusal(ada.work(text="More?")) == (429, "over_limit")
    assert str(limits.LEARNER_CALLS) in refused.text
    ok(ada.answer("q3", "A first answer is graded all the same."))
    bo.ask("Why?")


def test_outside_a_class_work_is_kept_and_only_a_teacher_starts_over(room, lesson, group):
    teacher, guest = Learner(room, lesson), Learner(room.join(), lesson)
    for person in (teacher, guest):
        person.move("s5", 1)
        ok(person.answer("q1", "a"))
        kept = person.progress()
        assert (kept["classId"], kept["place"]["sceneId"]) == (None, "s5")
    assert group.rows() == {}

    assert refusal(guest.api.delete(f"{lesson.path}/progress")) == (403, "forbidden")
    ok(teacher.api.delete(f"{lesson.path}/progress"))
    assert (teacher.progress()["place"], teacher.progress()["answers"]) == (None, {})
    assert list(guest.progress()["answers"]) == ["q1"]


def test_a_class_survives_a_crash(start_server):
    server = start_server()
    group = Class(staged(server.room()))
    ada = group.join()
    ok(ada.answer("q1", "b"))
    ok(ada.hand(group))
    before = group.lead("s5", action=1)
    server.kill()
    server.start()
    with ada.room.events() as events:
        assert events.until("class") == before
    assert ada.progress()["answers"]["q1"]["score"] == 1
    assert refusal(ada.say("Hello?")) == (403, "muted")
