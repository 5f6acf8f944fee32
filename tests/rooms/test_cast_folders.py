"""A folder of Markdown personas."""

import pytest

from greenroom.core import limits
from greenroom.core.errors import Invalid
from greenroom.core.limits import Limit
from greenroom.rooms.casts.folders import read_folder
from greenroom.rooms.casts.previews import PersonaFolder

ANN = """\
---
name: Ann Lee
description: Checks the facts
color: "#11aa55"
emoji: 🕵️
aliases: [Annie, 小安]
---
# Who you are

You doubt everything.
"""


def read(files):
    listed = [{"path": path, "text": text} for path, text in files.items()]
    return read_folder(PersonaFolder(name="My team", files=listed))


@pytest.mark.parametrize(
    "text",
    [
        ANN,
        "\ufeff" + ANN.replace("\n", "  \r\n"),
        "\n" + ANN.replace("name:", "Name:").replace('"#11aa55"', "#1a5"),
        ANN.replace("name: ", "name："),
        ANN.replace(" ", "\xa0"),
        ANN.replace("---\n#", "\n#"),
        ANN.replace("emoji", "note: when: never\nemoji"),
    ],
)
def test_front_matter_is_read_however_it_was_typed(text):
    made = read({"fact_checking/ann.MD": text})
    [ann] = made.cast
    assert (made.name, ann.id, ann.name, ann.avatar) == ("My team", "ann-lee", "Ann Lee", "🕵️")
    assert (ann.department, ann.duties) == ("Fact checking", ["Checks the facts"])
    assert (ann.color, ann.aliases) == ("#11aa55", ["Annie", "小安"])
    assert ann.persona == "# Who you are\n\nYou doubt everything."
    assert all(each.startswith("fact_checking/ann.MD: the front") for each in made.warnings)


@pytest.mark.parametrize(
    ("path", "text", "name"),
    [
        ("a.md", "```sh\n# not this\n```\n# 🧭 **关羽**\nYou are loyal.", "关羽"),
        ("a.md", "Bob\n===\nYou build.", "Bob"),
        ("a.md", "## Bob\n### Habits\nYou build.", "Bob"),
        ("night-owl.md", "## Identity\nAn owl.\n## Habits\nLate.", "Night owl"),
        ("security-engineer.md", "---\n---\nYou worry.", "Security engineer"),
        ("workspace-mei/SOUL.md", "# SOUL.md - Who you are\nKind.", "Mei"),
        ("SOUL.md", "Kind.", "My team"),
    ],
)
def test_without_front_matter_the_name_is_the_heading_or_the_files(path, text, name):
    made = read({path: text})
    assert ([(each.name, each.department) for each in made.cast], made.warnings) == (
        [(name, "")],
        [],
    )


def test_whatever_is_left_out_or_changed_is_named():
    made = read(
        {
            "ann.md": ANN,
            "ann2.md": ANN.replace('"#11aa55"', "dark-teal"),
            "bob.md": "---\ntools: Bash\nmodel: openai:gpt\nsetup: Codex\ncolor: plaid\n---\nHi.",
            "empty.md": " \n",
            "gbk.md": None,
            "long.md": '"Talk"\n' * 20_000,
            "README.zh-CN.md": "# 说明",
            "workspace-x/SOUL.md": "Kind.",
            "workspace-x/memory/today.md": "Private.",
            "notes.txt": "No.",
            "node_modules/x/y.md": "No.",
        }
    )
    assert [each.name for each in made.cast] == ["Ann Lee", "Ann Lee 2", "Bob", "Long", "X"]
    assert " ".join(each.partition(": ")[0] for each in made.warnings) == (
        "ann2.md bob.md bob.md empty.md gbk.md long.md README.zh-CN.md workspace-x/memory/today.md"
    )
    _, twin, bob, *_ = made.cast
    assert (twin.aliases, twin.color) == ([], "#2496a8")
    assert (bob.type, bob.model, bob.setup) == ("model", None, None)


def test_a_large_folder_is_cut_to_fit(monkeypatch):
    monkeypatch.setattr(limits, "UNIVERSE_BYTES", Limit(150_000, "bytes"))
    made = read({f"a{n:03}.md": "It's 好。\n" * (n or 1) for n in range(205)})
    assert (len(made.cast), made.cast[0].persona) == (200, "It's 好。")
    assert made.warnings[0].startswith("a200.md, a201.md, a202.md and 2 more: skipped")
    assert "cut off" in made.warnings[1]


def test_a_folder_without_personas_is_refused():
    with pytest.raises(Invalid, match=r"no persona in this folder.*README"):
        read({"README.md": "# Hello"})
