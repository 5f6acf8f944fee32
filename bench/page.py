"""What it takes to get the first page into a browser."""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from playwright.sync_api import Page, sync_playwright

from bench import rig
from bench.figures import Figure
from tests.browser.conftest import QUIET
from tests.support.server import environment
from tools import chromium
from tools.environment import BIN
from tools.shell import ROOT

SCRIPT_BYTES = """performance.getEntriesByType("resource")
    .filter((entry) => new URL(entry.name).pathname.endsWith(".js"))
    .map((entry) => entry.encodedBodySize)"""
LATE_SCRIPT_MS = 3000

# The installers keep the way to their registries, and nothing else of this machine's.
INSTALLER_SETTING = re.compile(r"(PIP|UV|NPM_CONFIG)_\w+|NODE_EXTRA_CA_CERTS|\w+_PROXY", re.I)
CACHES = ("PIP_CACHE_DIR", "UV_CACHE_DIR", "npm_config_cache")


def script_size(scratch: Path) -> Iterator[Figure]:
    with rig.mock_model() as model, rig.server(scratch, model) as server, _page() as page:
        _show_room(page, server.link)
        page.wait_for_timeout(LATE_SCRIPT_MS)
        sizes = page.evaluate(SCRIPT_BYTES)
    assert sizes
    assert all(sizes), "A script came from the browser's cache."
    yield Figure("Gzipped script of the first page", sum(sizes), "KB", 250e3)


def fresh_clone(scratch: Path) -> Iterator[Figure]:
    clone = scratch / "clone"
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    with rig.mock_model() as model, _page() as page:
        settings = {k: v for k, v in os.environ.items() if INSTALLER_SETTING.fullmatch(k)}
        settings |= {name: str(scratch / name) for name in CACHES}
        settings["PATH"] = os.pathsep.join(p for p in os.get_exec_path() if Path(p) != BIN)
        env = environment(scratch, model.url, **settings)
        for name, target in (("from a fresh clone", 180), ("a second time", None)):
            began = perf_counter()
            with rig.process(["make", "run", "ARGS=--no-open -p 0"], cwd=clone, env=env) as make:
                _show_room(page, _printed_link(make))
                yield Figure(f"`make run` to the page, {name}", perf_counter() - began, "s", target)
    assert not list(clone.glob(".venv/*/pytest*")), "`make run` installed test tools."


@contextmanager
def _page() -> Iterator[Page]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium.find(), args=QUIET).new_page()


def _show_room(page: Page, link: str) -> None:
    page.goto(link)
    page.get_by_role("log").wait_for(state="attached")


def _printed_link(make: "subprocess.Popen[str]") -> str:
    for line in make.stdout or ():
        if link := re.search(r"http://\S+/signin/\S+", line):
            return link[0]
    raise RuntimeError("`make run` ended without a sign-in link.")
