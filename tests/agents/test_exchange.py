"""Files that go in and come back through an agent's folder."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from greenroom.agents.external.adapter import Adapter, File, Task, resume_failed
from greenroom.agents.external.exchange import Exchanging, exchange, safe_name
from greenroom.core import limits
from greenroom.core.errors import AgentFailed, Invalid

posix = pytest.mark.skipif(sys.platform == "win32", reason="It makes links.")

NOTES = File(name="notes.txt", media_type="text/plain", data=b"Tuesday")


class Agent(Adapter):
    """Does `work` with the paths that its prompt names, the last being for what it sends."""

    def __init__(self, work):
        self._work, self.outputs = work, []

    async def turn(self, folder, *files):
        await Exchanging(self, str(folder)).run(Task(id="t", prompt="Go", files=files), self)
        return self.outputs

    async def run(self, task, line):
        self.line = line
        self._work(*map(Path, re.findall("`(.+?)`", task.prompt)))

    def emit(self, output):
        self.outputs.append(output)


def contents(folder):
    return [path.name for path in folder.rglob("*")]


async def test_files_go_in_and_come_back(tmp_path):
    def work(first, second, out):
        assert (first.name, second.name) == ("notes.txt", "notes-2.txt")
        (out / "charts").mkdir()
        (out / "charts" / "a.png").write_bytes(first.read_bytes() + second.read_bytes())

    outputs = await Agent(work).turn(tmp_path, NOTES, File(name="../../notes.txt", data=b"!"))
    assert outputs == [File(name="charts-a.png", media_type="image/png", data=b"Tuesday!")]
    assert await Agent(lambda out: None).turn(tmp_path) == []


@pytest.mark.skipif(not shutil.which("git"), reason="It needs git.")
def test_git_ignores_them(tmp_path):
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    asyncio.run(Agent(lambda *_: None).turn(tmp_path, NOTES))
    assert "notes.txt" in contents(tmp_path)
    assert subprocess.check_output(["git", "status", "--porcelain"], cwd=tmp_path) == b""


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("C:\\a\\报告 (1).pdf", "报告_1_.pdf"),
        ("..", "file"),
        (".gitignore", "gitignore"),
        ("-rf `x`\n.sh", "rf_x_.sh"),
        ("NUL.txt", "_NUL.txt"),
        ("a" * 300 + ".csv", "a" * 48 + ".csv"),
    ],
)
def test_names_are_made_safe(name, safe):
    assert safe_name(name) == safe


async def test_turns_in_one_folder_do_not_mix_and_leave_nothing(tmp_path):
    async with exchange(str(tmp_path), []) as first:
        async with exchange(str(tmp_path), []) as second:
            (made := first.path / "out" / "a").touch()
            assert await second.collect() == []
        assert [file.name for file in await first.collect()] == ["a"]
        made.unlink()
    assert contents(tmp_path) == []


@pytest.mark.parametrize("error", [resume_failed("Gone"), asyncio.CancelledError()])
async def test_a_turn_that_did_nothing_leaves_nothing(tmp_path, error):
    def work(*_):
        raise error

    with pytest.raises(type(error)):
        await Agent(work).turn(tmp_path, *[NOTES] * isinstance(error, AgentFailed))
    assert contents(tmp_path) == []


async def test_files_outlive_a_crash(tmp_path):
    def work(out):
        (out / NOTES.name).write_bytes(NOTES.data)
        raise AgentFailed("agent_crashed", "It crashed.")

    with pytest.raises(AgentFailed):
        await (agent := Agent(work)).turn(tmp_path)
    assert agent.outputs == [NOTES]


async def test_what_is_over_a_limit_is_named_and_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_FILES", limits.Limit(2, "files"))
    monkeypatch.setattr(limits, "ATTACHMENT_BYTES", limits.Limit(3, "bytes"))

    def work(out):
        agent.line.emit(NOTES)
        for name in ("a-large", "b", "c"):
            (out / name).write_text(name)

    _, sent, large, many = await (agent := Agent(work)).turn(tmp_path)
    assert sent.name == "b"
    assert "`a-large`. The limit is 3 bytes." in large
    assert "`c`. The limit is 2 files." in many
    assert {"a-large", "c"} < set(contents(tmp_path))


@posix
async def test_nothing_comes_back_through_a_link(tmp_path):
    (private := tmp_path / "private").mkdir()
    (key := private / "key").write_text("secret")

    def link_within(out):
        (out / "file").symlink_to(key)
        (out / "folder").symlink_to(private)
        (out / "hard").hardlink_to(key)
        os.mkfifo(out / "pipe")

    def link_instead(out):
        out.rmdir()
        out.symlink_to(private)

    [words] = await Agent(link_within).turn(tmp_path)
    assert "`file`, `folder`, `hard`, `pipe`. Links" in words
    assert await Agent(link_instead).turn(tmp_path) == []
    assert key.exists()


@posix
async def test_nothing_goes_in_through_a_link(tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (tmp_path / ".greenroom").symlink_to(elsewhere)
    with pytest.raises(Invalid, match="It is a link"):
        await Agent(lambda: None).turn(tmp_path, NOTES)
    assert await Agent(lambda: None).turn(tmp_path) == []
    assert contents(elsewhere) == []


async def test_a_missing_folder_is_not_made(tmp_path):
    async with exchange(str(tmp_path / "gone"), [NOTES]) as tray:
        assert "could not be passed to you: notes.txt" in tray.note
    assert contents(tmp_path) == []
