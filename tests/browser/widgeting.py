"""Lessons with widgets, and what a learner does in the player."""

from playwright.sync_api import expect

from tests.browser.acting import press

PAGE = """<input id="mass" type="range" oninput="shown.value = this.value">
<output id="shown"></output><p id="why" style="display: none">Inertia</p><p id="tried"></p>
<a href="#">Top</a><script>
const attempt = (act) => { try { return act() } catch (error) { return error.name } };
const acts = [() => parent.document.title, () => new Function("1 +"), new Function("return 7")];
tried.textContent = acts.map(attempt);
</script>"""


def activity(widget, *actions):
    plan = {"id": widget["kind"], "title": f"Try {widget['kind']}", "keyPoints": ["Mass resists"]}
    return plan | {"type": "interactive", "widget": widget, "actions": list(actions)}


def generated(html=PAGE):
    return activity(
        {"kind": "html", "html": html},
        {"type": "widget_setState", "state": {"mass": 80}},
        {"type": "widget_reveal", "target": "#why"},
        {"type": "widget_annotation", "target": "mass", "content": "Heavy"},
    )


def expect_operated_in_a_sandbox(scope):
    inside = scope.frame_locator(".widget-frame")
    inside.get_by_role("link").dispatch_event("click")
    expect(inside.locator("#tried")).to_have_text("SecurityError,SyntaxError,7")
    expect(inside.locator("#shown")).to_have_text("80")
    expect(inside.get_by_text("Inertia")).to_be_visible()
    expect(inside.get_by_text("Heavy")).to_be_visible()


def go_to(scope, title):
    press(scope, "Scenes and transcript")
    scope.get_by_role("tabpanel").get_by_role("button", name=title).click()
    press(scope, "Scenes and transcript")


def question(scope, number):
    return scope.get_by_role("form", name=f"Question {number} of")


def answer(scope, number, *options, text=""):
    asked = question(scope, number)
    for option in options:
        asked.locator("label").nth(option).click()
    if text:
        asked.get_by_role("textbox").fill(text)
    asked.locator("[type=submit]").click()
    return asked.get_by_role("status")
