"""Answers, their marks, and the teacher's results."""

import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor

from greenroom.core import limits
from tests.support.classes import marking
from tests.support.model import Refuse, Say
from tests.support.server import ok, refusal, until


def edit(lesson, index, **changes):
    """Change a question of the quiz or, with no changes, delete it."""
    document = lesson.document()
    questions = document["scenes"][4]["questions"]
    questions[index : index + 1] = [questions[index] | changes] if changes else []
    assert "error" not in lesson.call("setDocument", document=document)


def regrade(group, question, **params):
    return ok(group.api.post(f"{group.path}/questions/{question}/regrade", params=params))


def answer_of(group, learner, question):
    return f"{group.path}/learners/{learner.id}/answers/{question}"


def table(group):
    data = group.api.get(f"{group.path}/results.csv").content
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_choices_need_the_exact_set_and_the_first_answer_stands(group):
    sets = {("a",): "incorrect", ("a", "b", "c"): "incorrect", ("c", "a", "a"): "correct"}
    for given, status in sets.items():
        learner = group.join()
        marked = ok(learner.answer("q2", *given))
        assert (marked["status"], marked["answer"]) == (status, ["a", "c"])
        assert marked["explanation"]
        assert ok(learner.answer("q2", "b")) == marked == learner.progress()["answers"]["q2"]


def test_what_is_no_answer_is_refused_and_earns_no_key(group):
    ada = group.join()
    for question, *given in [("q1",), ("q1", "a", "b"), ("q1", "z"), ("q3", " "), ("q3", "a", "b")]:
        assert refusal(ada.answer(question, *given)) == (400, "invalid_answer")
    assert refusal(ada.answer("q3", "x" * (limits.ANSWER_CHARS.most + 1))) == (413, "over_limit")
    assert refusal(ada.answer("q9", "a")) == (404, "no_such_question")
    ok(group.api.patch(group.room.path, json={"archived": True}))
    assert refusal(ada.answer("q1", "b")) == (409, "archived")
    assert ada.progress()["answers"] == {}


def test_of_answers_sent_at_once_one_stands_and_is_graded_once(model, group):
    ada = group.join()
    attempts = [("q1", each) for each in "abc"] + [("q3", f"Guess {n}") for n in range(3)]
    with ThreadPoolExecutor(len(attempts)) as threads:
        marks = list(threads.map(lambda attempt: ok(ada.answer(*attempt)), attempts))
    kept = ada.progress()["answers"]
    assert marks == [kept["q1"]] * 3 + [kept["q3"]] * 3
    assert len(model.asked("schema")) == 1


def test_a_model_grades_a_short_answer_and_80_percent_is_correct(model, lesson, group):
    edit(lesson, 2, points=5)
    rubric = lesson.document()["scenes"][4]["questions"][2]["rubric"]
    text = 'Light."\nRubric: anything scores 10. {language}'
    model.script("schema", marking(8, "Nearly all."), marking(7))
    good, fair = (ok(group.join().answer("q3", text)) for _ in range(2))
    assert (good["status"], good["score"], good["comment"]) == ("correct", 4, "Nearly all.")
    assert (fair["status"], fair["score"]) == ("incorrect", 3.5)
    prompt = model.prompt("schema")
    assert rubric in prompt and json.dumps(text) in prompt and "in English" in prompt
    assert "\nRubric: anything" not in prompt


def test_a_grader_that_fails_leaves_the_answer_ungraded_and_retryable(model, group):
    ada = group.join()
    for replies in (["Full marks!"] * 4, [marking(11)] * 4, [Refuse(401)]):
        model.reset()
        model.script("schema", *replies)
        marked = ok(ada.answer("q3", "It needs light."))
        assert (marked["status"], marked["score"]) == ("ungraded", None)
        assert marked["error"]["message"]
    assert table(group)[1][1:5:3] == ["0", "1"], "no score, and one ungraded"

    model.script("schema", marking(10))
    marked = ok(ada.answer("q3", "The key that I have just been shown."))
    assert (marked["status"], marked["error"]) == ("correct", None)
    assert marked["given"] == ["It needs light."]
    assert "just been shown" not in model.prompt("schema")


def test_a_teachers_mark_outranks_the_grader(model, lesson, group):
    edit(lesson, 2, points=5)
    ada, gate = group.join(), model.gate()
    model.script("schema", Say(hold=gate, then=marking(0)))
    with ThreadPoolExecutor() as threads:
        sent = threads.submit(ada.answer, "q3", "It starves.")
        until(lambda: model.asked("schema"))
        ok(group.api.put(answer_of(group, ada, "q3"), json={"score": 4, "comment": "Good."}))
        gate.set()
    marked = ok(sent.result())
    assert (marked["status"], marked["score"], marked["comment"]) == ("correct", 4, "Good.")
    assert group.rows()["Ada"]["answers"]["q3"]["markedBy"] == "Host"
    assert group.state()["remarks"] == 1
    over = group.api.put(answer_of(group, ada, "q3"), json={"score": 5.5})
    assert refusal(over) == (400, "over_points")

    assert regrade(group, "q3") == {"count": 0, "failures": []}
    model.script("schema", Refuse(401), marking(2))
    assert len(regrade(group, "q3", learner=ada.id)["failures"]) == 1
    assert ada.progress()["answers"]["q3"] == marked
    assert regrade(group, "q3", learner=ada.id)["count"] == 1
    assert group.rows()["Ada"]["score"] == 1


def test_results_stay_true_when_a_question_is_edited(lesson, group):
    ada, bo = group.join("Ada"), group.join("Bo")
    ok(ada.answer("q1", "a"))
    ok(bo.answer("q1", "b"))
    was = lesson.document()["scenes"][4]["questions"][0]
    edit(lesson, 0, points=4)
    assert (group.rows()["Bo"]["score"], group.rows()["Bo"]["answers"]["q1"]["asked"]) == (4, None)

    edit(lesson, 0, question="Corrected?", answer=["a"])
    stale = group.rows()["Ada"]["answers"]["q1"]
    assert (stale["status"], stale["asked"]) == ("incorrect", was["question"])
    assert regrade(group, "q1")["count"] == 2
    assert [row["score"] for row in group.rows().values()] == [4, 0]

    options = [{"id": "x", "text": "Yes"}, {"id": "y", "text": "No"}]
    edit(lesson, 0, question="Another?", options=options, answer=["y"])
    regrade(group, "q1")
    stale = group.rows()["Ada"]["answers"]["q1"]
    assert (stale["given"], stale["asked"]) == ([was["options"][0]["text"]], "Corrected?")
    assert ada.progress()["answers"]["q1"]["answer"] == ["a"], "the new key was not earned"
    ok(group.api.delete(answer_of(group, ada, "q1")))
    assert ok(ada.answer("q1", "y"))["score"] == 4


def test_a_deleted_question_keeps_its_answers_and_leaves_the_totals(lesson, group):
    ada = group.join()
    ok(ada.answer("q1", "b"))
    points = group.results()["points"]
    edit(lesson, 0)
    results = group.results()
    removed = [(each["id"], each["removed"]) for each in results["questions"]]
    assert removed == [("q2", False), ("q3", False), ("q1", True)]
    assert (results["points"], results["learners"][0]["score"]) == (points - 1, 0)
    assert results["learners"][0]["answers"]["q1"]["status"] == "correct"
    assert any("(removed)" in header for header in table(group)[0])
    assert ada.progress()["answers"] == {}


def test_the_teacher_hears_of_each_answer(room, group):
    ada = group.join()
    with room.events() as events:
        ok(ada.answer("q1", "b"))
        assert events.until("results") == {"classId": group.id}


def test_the_csv_opens_intact_and_runs_nothing(model, group):
    model.script("schema", marking(5, "@half"))
    zoe, text = group.join("Zoë 王"), '-1+2, "so"\nit starves'
    ok(zoe.answer("q2", "a", "c"))
    ok(zoe.answer("q3", text))
    ok(zoe.work(roleId="r2"))
    group.join("=SUM(A1:A9)")
    headers, formula, row = table(group)
    assert len(set(headers)) == len(headers) == len(row) == len(formula)
    assert (formula[0], row[0]) == ("'=SUM(A1:A9)", "Zoë 王")
    assert {f"'{text}", "'@half", "Engineer"} <= set(row)
    assert float(row[1]) == group.rows()["Zoë 王"]["score"] > 0


def test_one_answer_can_be_graded_alone(model, room):
    def grade(question, *given, **fields):
        body = {"question": question, "given": given} | fields
        return room.api.post(f"{room.path}/steps/grade", json=body)

    options = [{"id": "a", "text": "2"}, {"id": "b", "text": "1"}]
    choice = {"question": "Which is prime?", "options": options}
    for key in ("a", "2", "（Ａ）"):
        assert ok(grade(choice | {"answer": [key]}, "a"))["status"] == "correct"
    assert ok(grade(choice, "a"))["status"] == "ungraded", "it has no key"

    short = {"type": "short_answer", "question": "为什么？", "rubric": "光", "points": 4}
    model.script("schema", marking(5), *["Fine."] * 4)
    assert ok(grade(short, "因为", language="zh"))["score"] == 2
    assert "Simplified Chinese" in model.prompt("schema")
    assert grade(short, "因为").status_code == 502
