"""The teacher's tab, and a learner at their own pace."""

from playwright.sync_api import expect

from tests.browser.acting import dialog, press
from tests.support.classes import Class
from tests.support.lessons import staged


def test_a_learner_works_alone_on_a_phone_and_the_teacher_marks_it(model, room, visit, new_page):
    lesson = staged(room)
    Class(lesson, "Last year")
    room.create()
    teacher = visit(room)
    teacher.get_by_role("tab", name="Photosynthesis").click()
    teacher.get_by_role("tab", name="Class").click()
    press(teacher, "New class")
    teacher.get_by_label("Name").fill("7B")
    dialog(teacher, "New class").get_by_label("Pace").select_option("Own pace")
    press(teacher, "Create")
    expect(teacher.get_by_role("tab", name="7B")).to_have_attribute("aria-selected", "true")

    ada = new_page(viewport={"width": 390, "height": 800})
    ada.goto(teacher.get_by_role("textbox", name="Class link").input_value())
    ada.get_by_label("Your name").fill("Ada")
    press(ada, "Join the class")
    model.script("AI teacher", "Through stomata.")
    ada.get_by_role("textbox", name="Ask a question").fill("How does air get in?")
    ada.keyboard.press("Enter")
    expect(ada.get_by_text("Through stomata.")).to_be_visible()
    press(ada, "Your questions")
    expect(dialog(ada, "Your questions")).to_contain_text("How does air get in?")
    ada.keyboard.press("Escape")
    assert room.messages() == []

    for _ in range(4):
        press(ada, "Next scene")
    ada.get_by_role("radio").first.check()
    ada.get_by_role("button", name="Check answer").first.click()
    table = teacher.get_by_role("table", name="By learner")
    expect(table).to_contain_text("5. Check yourself")
    press(table, "Ada, Q1: Incorrect")
    teacher.get_by_label("Score, out of 1").fill("1")
    teacher.get_by_label("Comment to the learner").fill("I will allow it.")
    press(teacher, "Set the mark")
    expect(teacher.get_by_role("img", name="Correct: 1", exact=True)).to_be_visible()
    expect(ada.get_by_text("I will allow it.")).to_be_visible()

    ada.goto(room.server.url)
    expect(ada.get_by_text("Check yourself").first).to_be_visible()
