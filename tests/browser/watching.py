"""Watching a lesson without waiting for it. Headless Chromium has no voices, so one stands in."""

from playwright.sync_api import expect

from tests.support.server import until

STEP_MS = 400

# A line ends at once, unless it has the words to stop at. Then it goes on for as long as it takes.
VOICES = """(() => {
  const narrator = (window.narrator = { said: [], saying: null, stopAt: "" });
  const voices = ["Ava", "Ben"].map((name) => ({ name, lang: "en-US", localService: true }));
  let timer;
  const go = (line) => {
    if (narrator.stopAt !== null && line.text.includes(narrator.stopAt)) {
      line.onboundary?.({ name: "word", charIndex: 0 });
      timer = setTimeout(go, 50, line);
    } else {
      narrator.saying = null;
      line.onend?.({ type: "end" });
    }
  };
  const synthesis = Object.assign(new EventTarget(), {
    getVoices: () => voices,
    speak(line) {
      const { text, voice, pitch, rate, volume } = line;
      narrator.said.push({ text, voice: voice.name, pitch, rate, volume });
      narrator.saying = text;
      timer = setTimeout(go, 0, line);
    },
    cancel() {
      clearTimeout(timer);
      narrator.saying = null;
    },
  });
  Object.defineProperty(window, "speechSynthesis", { value: synthesis, configurable: true });
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
})()"""


def player(page):
    return page.get_by_role("region", name="Lesson player")


def caption(page):
    """The speaker's name, and the line."""
    return player(page).locator(".player-caption")


def scene_title(page):
    return player(page).locator(".player-heading h2")


def ask(page, text):
    field = player(page).get_by_role("textbox", name="Ask a question")
    field.fill(text)
    field.press("Enter")


class Narrator:
    """Gives a page voices and a clock. Its lesson stays in one line until it is told to go on."""

    def __init__(self, page):
        self.page = page
        page.clock.install()
        page.add_init_script(VOICES)
        page.evaluate(VOICES)

    @property
    def said(self):
        """Each line that was begun: its text, voice, pitch, rate and volume."""
        return self.page.evaluate("narrator.said")

    @property
    def saying(self):
        return self.page.evaluate("narrator.saying")

    def until_line(self, words):
        """Hurries to the line that has these words, and stays in it."""
        self._hurry(words, lambda: words in (self.saying or ""))

    def until_shown(self, locator):
        """Hurries until this is on the page, and stays in the next line."""
        self._hurry(None, locator.is_visible)
        self.page.evaluate("narrator.stopAt = ''")
        expect(locator).to_be_visible()

    def _hurry(self, stop_at, arrived):
        self.page.evaluate("(words) => { narrator.stopAt = words }", stop_at)
        until(lambda: arrived() or self.page.clock.run_for(STEP_MS))
