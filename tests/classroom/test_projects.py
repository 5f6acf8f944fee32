"""A project's roles, guide and judge."""

import json

from tests.support.classes import Learner
from tests.support.server import ok, refusal


def verdict(word, feedback="So far."):
    return json.dumps({"feedback": feedback, "verdict": word})


def test_the_guide_helps_and_only_the_judge_opens_the_next_issue(model, group):
    ada = group.join()
    assert refusal(ada.work(text="Hello")) == (409, "no_role")
    assert refusal(ada.work(roleId="r9")) == (400, "no_such_role")
    assert ok(ada.work(roleId="r1")) == {"roleId": "r1", "passed": [], "turns": []}

    model.script("schema", json.dumps({"reply": "It is complete. What do leaves take in?"}))
    work = ok(ada.work(text="Write to me@judge.example: light and water?"))
    assert ([turn["speaker"] for turn in work["turns"]], work["passed"]) == (
        ["learner", "guide"],
        [],
    )
    assert "Botanist" in model.prompt("schema") and "CO2" not in model.prompt("schema")

    model.script("schema", verdict("incomplete", "Not complete yet."), verdict("complete"))
    assert ok(ada.work(text="@judge"))["passed"] == []
    assert "CO2" in model.prompt("schema") and "light and water?" in model.prompt("schema")
    work = ok(ada.work(text="＠Judge还有二氧化碳"))
    assert (work["passed"], work["turns"][-1]["speaker"]) == (["i1"], "judge")

    assert ok(ada.work(text="@question What now?"))["turns"][-1]["issueId"] == "i2"
    assert group.rows()["Ada"]["projects"] == {"s6": {"role": "Botanist", "passed": 1}}
    read = ok(group.api.get(f"{group.path}/learners/{ada.id}/projects"))
    assert read == ada.progress()["projects"] and len(read["s6"]["turns"]) == 8


def test_a_verdict_that_cannot_be_read_passes_nothing(model, room, lesson):
    teacher = Learner(room, lesson)
    before = ok(teacher.work(roleId="r1"))
    assert refusal(teacher.work(text="@judge")) == (400, "empty_message")
    for reply in ("incomplete", verdict("not complete")):
        model.reset()
        model.script("schema", *[reply] * 4)
        assert teacher.work(text="@judge Light.").status_code == 502
    assert teacher.progress()["projects"] == {"s6": before}
    slide = teacher.api.post(f"{lesson.path}/projects/s1", json={"text": "Hi"})
    assert refusal(slide) == (400, "not_a_project")


def test_a_project_can_be_played_a_turn_at_a_time_with_nothing_stored(model, room):
    project = {"brief": "Build a kite.", "issues": [{"id": "frame", "title": "Make a frame"}]}

    def turn(**fields):
        body = {"project": project, "text": "@judge Two sticks.", "language": "fr"} | fields
        return room.api.post(f"{room.path}/steps/project-turn", json=body)

    model.script("schema", verdict("complete"))
    work = ok(turn())
    assert work["passed"] == ["frame"] and "in French" in model.prompt("schema")
    assert refusal(turn(work=work)) == (409, "project_complete")
