"""The flags and the file that say what a worker lends."""

import re

import pytest

from greenroom.cli import lending
from greenroom.core.errors import Invalid

FILE = """\
agents:
  - type: acp
    Name: Ace
    folder: project
    command: ace --port 08 "two words"
    env: {DEBUG: no, LEVEL: 007}
inherit: [MY_*]
"""


@pytest.fixture
def read(tmp_path):
    (tmp_path / "project").mkdir()

    def read(*flags, text=None):
        file = text and tmp_path / "agents.yaml"
        if file:
            file.write_bytes(text.encode())
        return lending.read(flags, file, tmp_path)

    return read


def test_flags_and_a_file_lend_together(read, tmp_path):
    windows = "\ufeff" + FILE.replace("\n", "\r\n")
    lent = read("Codex=project", "Second look:codex=.", "http=http://127.0.0.1:1/a=b", text=windows)
    ace, codex, second, http = lent.agents.values()
    assert ace.command == ["ace", "--port", "08", "two words"]
    assert (ace.name, ace.env) == ("Ace", {"DEBUG": "no", "LEVEL": "007"})
    assert ace.folder == codex.folder == str((tmp_path / "project").resolve())
    assert (second.name, second.type, http.url) == (
        "Second look",
        "codex",
        "http://127.0.0.1:1/a=b",
    )
    assert {"PATH", "MY_*"} <= set(lent.inherited.names)


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ([], "--agent codex=~/project"),
        (["codex"], "codex=FOLDER"),
        (["codex=nowhere"], "There is no folder"),
        (["kodex=project"], "Use one of:"),
        (["model=project"], "No agent type"),
        (["acp=project"], "--agents"),
        (["codex=project", "codex=."], "Reviewer:codex"),
    ],
)
def test_a_wrong_flag_is_told_the_next_step(read, flags, told):
    with pytest.raises(Invalid, match=re.escape(told)):
        read(*flags)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("folder:", "foldr:", "Line 4: `foldr` is unknown"),
        ("Name: Ace", "folder: .", "Line 4: `folder` is given twice"),
        ("Name: Ace", "url: http://127.0.0.1:1", "takes no `url`"),
        ("Name: Ace", "name: [Ace]", "Line 3: this must be text"),
        ('words"', "words", "Line 5: a quote is not closed"),
        ("  - type", "    type", "Line 2: this must be a list"),
        ("    env", "\tenv", "Indent with spaces"),
        ("MY_*", "GREENROOM_WORKER_TOKEN", "Line 7: GREENROOM_WORKER_TOKEN may hold a secret"),
    ],
)
def test_a_wrong_file_is_told_its_line(read, old, new, told):
    with pytest.raises(Invalid, match=re.escape(told)):
        read(text=FILE.replace(old, new))
