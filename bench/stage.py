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

# It waits for the next paint, so that layout is counted.
WATCH = """(main, text) => {
  window.shown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!main.textContent.includes(text)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now() / 1000)));
    });
    observer.observe(main, { subtree: true, childList: true, characterData: true });
  });
}"""


def edit_to_frame(scratch: Path) -> Iterator[Figure]:
    with rig.mock_model() as model, rig.server(scratch, model) as server, sync_playwright() as play:
        room = server.room()
        page = play.chromium.launch(executable_path=chromium.find(), args=QUIET).new_page()
        page.goto(f"{server.link}?room={room.id}")
        page.get_by_role("log").wait_for(state="attached")
        form = room.create(vertical="form")
        form.call("setDocument", document={"title": "Dinner", "fields": QUESTIONS})
        frame, seconds = page.frame_locator(".stage-frame"), []
        frame.get_by_text("Question 9").wait_for()
        main = frame.locator("main")
        for edit in range(EDITS):
            label = f"Wording {edit}"
            main.evaluate(WATCH, label)
            page.wait_for_timeout(500)
            began = time.time()
            form.call("applyEdit", patch=[{"op": "add", "path": "/fields/0/label", "value": label}])
            seconds.append(main.evaluate("() => shown") - began)
    yield Figure("An edit to a form, until the stage shows it", median(seconds), "ms", 0.1)
