"""Video and sound in the editor, and the owner's settings for providers."""

import base64

import pytest
from playwright.sync_api import expect

from tests.browser.acting import choose, dialog, press
from tests.browser.test_slides import open_stage
from tests.media.standin import KEY, MP4, StandIn
from tests.media.test_clips import silence
from tests.support.server import ok, until
from tests.verticals.decks import slide

pytestmark = pytest.mark.browser

RECORD = """async () => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 320, height: 180 });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "teal" });
  const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: "video/webm" });
  const painting = setInterval(() => pen.fillRect(0, 0, 320, 180), 30);
  recorder.start();
  await new Promise((resolve) => { recorder.onstart = () => setTimeout(resolve, 400); });
  const { data } = await new Promise((resolve) => {
    recorder.ondataavailable = resolve;
    recorder.stop();
  });
  clearInterval(painting);
  return btoa(String.fromCharCode(...new Uint8Array(await data.arrayBuffer())));
}"""


def insert(page, kind, media_type, data):
    with page.expect_file_chooser() as asked:
        choose(page, "Add video or sound", kind)
    asked.value.set_files({"name": "clip", "mimeType": media_type, "buffer": data})


def plays_when_clicked(page):
    video = page.locator(".presenter video")
    until(lambda: video.evaluate("(video) => video.readyState"))
    video.click()
    until(lambda: video.evaluate("(video) => video.played.length"))
    expect(page.locator(".presenter output")).to_have_text("1 / 2")


def test_clips_are_inserted_and_play_in_the_show_and_offline(room, visit, new_page, tmp_path):
    deck = room.create()
    slides = [{"layout": "blank"}, slide("statement", "Time and tide")]
    assert deck.result("setDocument", document={"slides": slides})["ok"]
    page = open_stage(visit(room))

    insert(page, "Video", "video/mp4", MP4)
    expect(page.get_by_role("alert")).to_contain_text("cannot play that video")
    insert(page, "Recording", "audio/wav", silence())
    expect(page.get_by_role("button", name="Replace recording")).to_be_visible()
    insert(page, "Video", "video/webm", base64.b64decode(page.evaluate(RECORD)))
    expect(page.get_by_role("button", name="Replace video")).to_be_visible()
    sound, video = deck.document()["slides"][0]["elements"]
    assert sound["src"].endswith(".wav")
    assert video["poster"].endswith(".jpeg")
    assert (video["width"], video["height"]) == (600, 338)

    press(page, "Present")
    plays_when_clicked(page)
    (tmp_path / "deck.html").write_bytes(deck.export("html").content)
    offline = new_page(offline=True)
    offline.goto((tmp_path / "deck.html").as_uri())
    plays_when_clicked(offline)
    until(lambda: offline.locator("audio").evaluate("(audio) => audio.duration") == 1)


@pytest.fixture
def standin():
    standin = StandIn()
    yield standin
    standin.close()


def test_the_owner_sets_up_tests_and_forgets_a_provider(owner, server, standin):
    press(owner, "Settings")
    dialog(owner, "Settings").get_by_role("tab", name="Media").click()
    form = owner.get_by_role("form", name="Pictures")
    form.get_by_label("Pictures provider").select_option("qwen")
    form.get_by_label("Address").fill(standin.account("qwen")["baseUrl"])
    key = form.get_by_label("API key")
    key.fill("mistyped")
    press(form, "Test")
    expect(form.get_by_role("alert")).to_contain_text("Qwen refused the API key")
    key.fill(KEY)
    form.get_by_label("Model").select_option("qwen-image-max")
    press(form, "Test")
    expect(form.get_by_role("img", name="What the test made")).to_be_visible()
    assert standin.orders[-1]["model"] == "qwen-image-max"

    form.get_by_role("switch").check()
    press(form, "Save")
    expect(key).to_have_attribute("placeholder", "Saved. Leave empty to keep it.")
    expect(key).to_have_value("")
    assert ok(server.api.get("/api/media"))["image"] == {"provider": "Qwen", "byDefault": True}

    form.get_by_role("switch").uncheck()
    press(form, "Save")
    until(lambda: not ok(server.api.get("/api/media"))["image"]["byDefault"])
    press(form, "Forget this account")
    expect(form.get_by_label("Pictures provider")).to_have_value("")
    assert ok(server.api.get("/api/server-providers"))["image"] == {}
