"""Finding or getting the browser for the tests and benchmarks."""

import os
import shutil
import sys

from tools.environment import PYTHON
from tools.shell import ask, call, say

# The headless shell opens a page in a fraction of the time that the whole browser takes.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
DEBIAN_PACKAGES = ("chromium-headless-shell", "fonts-liberation", "fonts-noto-cjk")

# A download alone proves little: on Linux it may lack the libraries that it needs.
LAUNCH = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    playwright.chromium.launch().close()
"""

NO_BROWSER = """\
The browser tests need Chromium. None was found, Playwright's could not be downloaded or started,
and apt-get could not be used. Install Chromium or Chrome; if it is not on PATH, set
GREENROOM_CHROMIUM to its path."""


def provide() -> None:
    """Afterwards `find` gives a browser, or else Playwright has its own."""
    if named := os.environ.get("GREENROOM_CHROMIUM"):
        if not shutil.which(named):
            sys.exit(f"GREENROOM_CHROMIUM is {named}, which is not a program.")
    elif not (_on_path() or _from_playwright() or _from_apt()):
        sys.exit(NO_BROWSER)


def find() -> str | None:
    named = os.environ.get("GREENROOM_CHROMIUM")
    return shutil.which(named) if named else _on_path()


def _on_path() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


def _from_playwright() -> bool:
    if ask(PYTHON, "-c", LAUNCH) is not None:
        return True
    say("Downloading Playwright's Chromium")
    ask(PYTHON, "-m", "playwright", "install", "chromium")
    return ask(PYTHON, "-c", LAUNCH) is not None


def _from_apt() -> bool:
    """Only where no password is needed."""
    as_root = [] if ask("id", "-u") == "0" else ["sudo", "--non-interactive"]
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if ask(*apt, "--version") is None:
        return False
    say("Installing Chromium with apt-get")
    call(*apt, "update")
    call(*apt, "install", "--no-install-recommends", *DEBIAN_PACKAGES)
    return _on_path() is not None
