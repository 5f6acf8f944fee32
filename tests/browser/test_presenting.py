"""A presenter's pages, and what a follower sees of them."""

import pytest
from playwright.sync_api import expect

from tests.browser.acting import press
from tests.browser.test_teaching import join
from tests.browser.watching import Narrator, ask, caption, player, scene_title
from tests.support.classes import Class
from tests.support.lessons import staged
from tests.support.server import ok, until

pytestmark = pytest.mark.browser


@pytest.fixture
def group(room):
    return Class(staged(room))


@pytest.fixture
def ada(group, new_page):
    return join(new_page, group.link()["url"], "Ada")


def teach(page):
    """Presents to the class, and stays in a line of the second scene."""
    narrator = Narrator(page)
    press(page, "Just me")
    page.get_by_text("Teach 7A").click()
    expect(page.get_by_role("button", name="Teaching 7A")).to_be_visible()
    press(player(page), "Start the lesson")
    narrator.until_line("First, light")
    return narrator


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def test_a_second_tab_follows_until_it_takes_over(group, owner, ada):
    teach(owner)
    expect(scene_title(ada)).to_have_text("What a leaf needs")
    presenting = group.state()["presenterPage"]
    second = another_tab(owner)
    expect(second.get_by_text("You are teaching 7A from another tab")).to_be_visible()
    expect(player(second)).to_contain_text("Following the presenter")
    press(player(owner), "Next scene")
    expect(scene_title(second)).not_to_have_text("What a leaf needs")
    title = scene_title(owner).inner_text()
    assert group.state()["presenterPage"] == presenting

    press(second, "Take over here")
    expect(owner.get_by_role("button", name="Take over here")).to_be_visible()
    for page in (owner, second, ada):
        expect(scene_title(page)).to_have_text(title)
    press(player(second), "Previous scene")
    for page in (owner, ada):
        expect(scene_title(page)).to_have_text("What a leaf needs")

    second.reload()
    expect(player(second).get_by_role("button", name="Next scene")).to_be_visible()
    expect(owner.get_by_role("button", name="Take over here")).to_be_visible()


def test_closing_the_page_pauses_the_class_and_reopening_carries_on(group, owner, ada):
    teach(owner)
    until(lambda: group.state()["lead"]["playing"])
    url, context = owner.url, owner.context
    owner.close(run_before_unload=True)
    expect(player(ada).get_by_text("The teacher is away")).to_be_visible()
    expect(player(ada)).to_have_attribute("data-mode", "paused")

    again = context.new_page()
    again.goto(url)
    press(player(again), "Continue the lesson")
    expect(player(ada).get_by_text("Following the presenter")).to_be_visible()
    expect(scene_title(ada)).to_have_text("What a leaf needs")


def test_followers_pause_and_leave_live_talk_with_the_presenter(model, owner, ada):
    narrator = teach(owner)
    Narrator(ada)
    ada.mouse.click(1, 1)
    model.script("AI teacher", "Chlorophyll absorbs red and blue.")
    model.script("director", "END")
    ask(owner, "Why are leaves green?")
    narrator.until_line("absorbs red and blue")
    expect(caption(ada)).to_contain_text("absorbs red and blue")
    press(player(owner), "Pause")
    expect(player(ada)).to_have_attribute("data-mode", "paused")
    expect(player(ada).get_by_text("Presenter paused")).to_be_visible()
    press(player(owner), "Back to the lesson")
    expect(player(ada)).to_have_attribute("data-mode", "playing")
    expect(caption(ada)).to_contain_text("First, light")


def test_an_early_learner_waits_and_is_offered_nothing_that_they_cannot_do(group, ada):
    expect(player(ada).get_by_text("Waiting for the teacher")).to_be_visible()
    expect(player(ada).get_by_text("Presenter paused")).to_be_hidden()
    expect(ada.get_by_text("Nothing has been said yet")).to_be_visible()
    expect(ada.locator(".intro button")).to_have_count(0)
    learner = group.rows()["Ada"]["id"]
    ok(group.api.put(f"{group.path}/learners/{learner}/floor", json={"given": True}))
    expect(ada.get_by_role("button", name="Ask the room")).to_be_visible()


@pytest.mark.parametrize("width", [320, 390])
def test_a_followers_bar_is_one_row_on_a_phone(group, visit, new_page, width):
    ada = join(new_page, group.link()["url"], "Ada", viewport={"width": width, "height": 700})
    bar = player(ada).locator(".player-controls")

    def fits(status):
        expect(bar.get_by_text(status)).to_be_visible()
        button = bar.get_by_role("button", name="Full screen").bounding_box()
        assert bar.bounding_box()["height"] < 1.5 * button["height"]
        assert button["x"] + button["width"] <= width

    fits("Waiting for the teacher")
    teach(visit(group.room))
    press(ada, "Raise hand")
    fits("Following the presenter")
