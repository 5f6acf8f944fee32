"""How soon an edit is on the stage."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from bench import rig
from bench.figures import Figure
from tests.browser.conftest import QUIET
from tools import chromium

EDITS = 20
QUESTIONS = [{"id": f"q{n}", "type": "text", "label": f"Question {n}"} for n in range(10)]

# The next page takes this class once it has drawn the form and what its first calls brought.
WATCH = """(version) => {
  window.shown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(`.stage-frame[src$="=${version}"]`)) return;
      resolve(Date.now() / 1000);
      observer.disconnect();
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
}"""


def edit_to_frame(scratch: Path) -> Iterator[Figure]:
    with rig.mock_model() as model, rig.server(scratch, model) as server, sync_playwright() as play:
        room = server.room()
        page = play.chromium.launch(executable_path=chromium.find(), args=QUIET).new_page()
        page.goto(f"{server.link}?room={room.id}")
        page.get_by_role("log").wait_for(state="attached")
        form = room.create(vertical="form")
        version = form.call("setDocument", document={"title": "0", "fields": QUESTIONS})["version"]
        frame, seconds = page.frame_locator(".stage-frame"), []
        frame.get_by_text("Question 9").wait_for()
        for edit in range(1, EDITS + 1):
            page.evaluate(WATCH, version + edit)
            page.wait_for_timeout(500)
            began = time.time()
            form.call("applyEdit", patch=[{"op": "add", "path": "/title", "value": f"No. {edit}"}])
            seconds.append(page.evaluate("shown") - began)
            frame.get_by_role("heading", name=f"No. {edit}").wait_for()
    yield Figure("An edit to a form, until the stage shows it", median(seconds), "ms", 0.1)
