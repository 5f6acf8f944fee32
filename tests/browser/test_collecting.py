"""From a sentence to a form that collects answers, and to an app, as a person does it."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.acting import choose, dialog, press, said_by, say
from tests.support.model import Use

pytestmark = pytest.mark.browser

HEADING = {"language": "English", "description": "", "style": "plain", "emoji": ""}


def planned(label, kind="text", choices=(), **more):
    return {"label": label, "type": kind, "options": list(choices), "required": False} | more


def test_a_dinner_form(owner, room, model, new_page):
    rest = dict.fromkeys(("help", "onlyIf", "answerIs", "section"), "")
    questions = [
        planned("Name", **rest),
        planned("Meal", "choice", ["Fish", "Vegan"], **rest),
        planned("Allergies", **rest),
    ]
    plan = {"title": "Friday's dinner", "questions": questions, "submitLabel": "", "thanks": ""}
    model.script("schema", json.dumps(HEADING | plan))
    say(owner, "/form sign-up for Friday's dinner, ask about allergies")
    stage = owner.frame_locator(".stage-frame").last
    expect(stage.get_by_role("textbox", name="Allergies")).to_be_visible()

    restyle = [{"op": "replace", "path": "/look/style", "value": "invitation"}]
    model.script("Ann", Use("studio_apply_edit", {"patch": restyle}), "There.")
    say(owner, "@Ann make it look like a wedding invitation")
    expect(stage.locator("[data-look=invitation]")).to_be_attached()

    press(owner, "Publish")
    press(dialog(owner, "Publish"), "Publish now")
    link = owner.get_by_role("textbox", name="Public link").input_value()
    owner.keyboard.press("Escape")
    owner.get_by_role("tab", name="Answers").click()

    phone = new_page(viewport={"width": 375, "height": 667}, is_mobile=True, has_touch=True)
    phone.goto(link)
    form = phone.frame_locator("iframe")

    def fill(name, meal, allergies):
        form.get_by_role("textbox", name="Name").fill(name)
        form.get_by_text(meal).tap()
        form.get_by_role("textbox", name="Allergies").fill(allergies)

    fill("Ada", "Vegan", "peanuts")
    press(form, "Send")
    expect(owner.get_by_role("region", name="Allergies")).to_contain_text("peanuts")
    press(form, "Send another answer")
    fill("Zoë 王", "Fish", "peanuts")

    for change in ("rename Name to Full name", "drop the meal question"):
        say(owner, f"/edit {change}")
        expect(owner.get_by_role("log")).to_contain_text(
            "Rename “Name”" if "rename" in change else "Archive “Meal”"
        )
    with phone.expect_response(link.replace("/p/", "/api/public/")):
        phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    press(form, "Send")
    expect(owner.get_by_role("region", name="Full name")).to_contain_text("Zoë 王")
    press(form, "Send another answer")
    expect(form.get_by_role("textbox", name="Full name")).to_be_empty()
    with owner.expect_download() as saved:
        choose(owner, "Export", "CSV")
    lines = saved.value.path().read_text("utf-8-sig").splitlines()
    assert [line.split(",")[2:5] for line in lines] == [
        ["Full name", "Allergies", "Meal (archived)"],
        ["Ada", "peanuts", "Vegan"],
        ["Zoë 王", "peanuts", "Fish"],
    ]

    say(owner, "@Bob summarise the allergies")
    expect(said_by(owner, "Bob")).to_be_visible()
    room.settle()
    assert '"peanuts": 2' in model.prompt("Bob")


def test_a_reading_list(owner, room, model, visit):
    books = {"name": "Books", "sharing": "shared", "votes": True}
    plan = {
        "title": "Reading list",
        "tables": [books | {"fields": [planned("Title", refersTo="")]}],
    }
    model.script("schema", json.dumps(HEADING | plan))
    say(owner, "/app a shared reading list with votes")
    app = owner.frame_locator(".stage-frame").last
    app.get_by_role("button", name="Add").first.click()
    app.get_by_role("textbox", name="Title").fill("Emma")
    app.get_by_role("textbox", name="Title").press("Enter")
    press(app, "Vote for Emma 0")

    press(visit(room, "guest").frame_locator(".stage-frame").last, "Vote for Emma 1")
    expect(app.get_by_role("button", name="Vote for Emma")).to_have_text("2")
    rows = room.artifacts()[0].export("json").json()["rows"]
    assert [vote["Item"] for vote in rows["Votes"]] == [rows["Books"][0]["id"]] * 2
