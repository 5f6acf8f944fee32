"""The built-in widgets by mouse and keyboard, and generated pages in their sandbox."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.acting import press
from tests.browser.widgeting import PAGE, activity, expect_operated_in_a_sandbox, generated
from tests.support.lessons import staged

pytestmark = pytest.mark.browser

MARKUP = "a</script><b>"
PAIRS = [{"front": "Water", "back": "$H_2O$"}, {"front": "Salt", "back": MARKUP}]


def reveal(target):
    return {"type": "widget_reveal", "target": target}


def plot(widget):
    slider = widget.get_by_role("slider", name="k")
    expect(slider).to_have_value("3")
    expect(widget.locator("[data-part=k]")).to_contain_text("Steeper")
    slider.press("ArrowRight")
    widget.get_by_role("application").press("ArrowRight")
    widget.get_by_role("application").press("ArrowRight")
    expect(widget.get_by_role("status")).to_have_text("(0.5, 6.2)")
    assert widget.locator("[data-part=curve]").get_attribute("d").count("M") == 2


def ordering(widget):
    rows = widget.get_by_role("listitem")
    expect(rows).to_contain_text(["Seed", "Fruit", "Shoot", "Flower"])
    press(widget, "Check")
    expect(widget.get_by_role("status")).to_have_text("1 of 4 in the right place.")
    rows.nth(1).press("ArrowDown")
    expect(rows.nth(2)).to_be_focused()
    rows.nth(2).drag_to(rows.nth(3))
    press(widget, "Check")
    expect(widget.get_by_role("status")).to_have_text("That is the right order.")


def matching(widget):
    expect(widget.get_by_role("status")).to_have_text("1 of 3 matched.")
    press(widget, "Water")
    press(widget, MARKUP)
    expect(widget.get_by_role("status")).to_have_text("Those two do not match.")
    widget.get_by_role("button", name=MARKUP).press("Space")
    widget.get_by_role("button", name="Salt").press("Enter")
    press(widget, "Water")
    widget.locator(".katex").click()
    expect(widget.get_by_role("status")).to_have_text("All matched.")


def cards(widget):
    expect(widget.get_by_role("button", name=MARKUP)).to_be_visible()
    press(widget, "I knew it")
    widget.get_by_role("button", name="Water").press("Space")
    expect(widget.get_by_role("button", name="Water")).to_have_count(0)
    press(widget, "Not yet")
    expect(widget.get_by_role("status")).to_have_text("Card 1 of 2")
    press(widget, "I knew it")
    expect(widget.get_by_role("status")).to_have_text("You know them all.")


def test_the_teacher_and_then_a_learner_work_each_widget_in_the_frame(owner, room):
    scenes = [
        activity(
            {"kind": "plot", "expression": "y = k/x"},
            {"type": "widget_setState", "state": {"k": 3, "unknown": 1}},
            {"type": "widget_annotation", "target": "k", "content": "Steeper"},
        ),
        activity(
            {"kind": "ordering", "items": ["Seed", "Shoot", "Flower", "Fruit"]}, reveal("item-1")
        ),
        activity(
            {"kind": "matching", "pairs": [*PAIRS, {"front": "Air", "back": "Gas"}]},
            reveal("pair-3"),
        ),
        activity({"kind": "cards", "pairs": PAIRS}, reveal("card-2")),
        generated(),
    ]
    owner.goto(room.server.url + staged(room, {"scenes": scenes}).state()["frameUrl"])
    press(owner, "Start the lesson")
    for work in (plot, ordering, matching, cards):
        expect(owner.get_by_text("Your turn")).to_be_visible()
        work(owner.locator(".widget"))
        press(owner, "Continue")
    expect_operated_in_a_sandbox(owner)


def test_a_page_that_throws_shows_a_learner_its_key_points_until_a_builder_has_it_repaired(
    visit, room, model, page_errors
):
    model.script("schema", json.dumps({"html": PAGE}))
    staged(room, {"scenes": [generated("<p>Mass</p>\n\n<script>\ngo()</script>")]})
    learner = visit(room, "guest")
    expect(learner.locator(".widget")).to_contain_text("Mass resists")
    assert model.requests == []

    teacher = visit(room)
    press(teacher, "Start the lesson")
    expect_operated_in_a_sandbox(teacher)
    expect(learner.frame_locator(".widget-frame").locator("#mass")).to_be_visible()
    inside = teacher.frame_locator(".widget-frame")
    inside.locator("body").evaluate("() => location.reload()")
    expect(inside.get_by_text("Heavy")).to_have_count(0)
    expect(inside.locator("#mass")).to_have_value("50")
    assert "go is not defined (line 2 of its script)" in model.prompt("schema")
    assert set(page_errors) == {"go is not defined"}
    page_errors.clear()
