"""Read, Write, Edit, Glob and Grep."""

import os
import stat

import pytest

from greenroom.core import limits
from greenroom.core.approvals import Ruling

posix = pytest.mark.skipif(os.name != "posix", reason="It makes links, pipes or modes.")


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


@posix
async def test_no_path_leads_out_of_the_folder(desk, folder, monkeypatch):
    outside = folder.parent / "work-too"
    put(outside, {"key.txt": "secret"})
    put(folder, {"own.txt": "secret", "data/key.txt": "secret"})
    monkeypatch.setenv("HOME", str(outside))
    links = {"door": outside, "key": outside / "key.txt", "new": outside / "new", "loop": "loop"}
    for name, target in (links | {"kept": "data", "alias": "own.txt"}).items():
        (folder / name).symlink_to(target)
    ways = ["../work-too", str(outside), "~", "door", "no/../door", "loop/../door", "data", "kept"]
    for path in [*(f"{way}/key.txt" for way in ways), "key", "new"]:
        for tool, more in {
            "Read": {},
            "Write": {"content": "x"},
            "Edit": {"old_string": "secret", "new_string": "x"},
        }.items():
            said = await desk.refused(tool, file_path=path, **more)
            assert "outside your folder" in said or "out of reach" in said, (path, said)
    for way in ways:
        await desk.refused("Glob", pattern=f"{way}/*")
        await desk.refused("Glob", pattern="*", path=way)
        await desk.refused("Grep", pattern="secret", path=way)
        await desk.refused("Grep", pattern="secret", glob=f"{way}/*")
    await desk.refused("Glob", pattern="*/../../*/*")
    assert await desk.use("Glob", pattern="{..,door,data}/**") == "Nothing matches."
    assert await desk.use("Glob", pattern="**/key*") == "Nothing matches."
    found = await desk.use("Grep", pattern="secret", files_only=True)
    assert found.splitlines()[:2] == ["alias", "own.txt"] and "key" not in found
    assert await desk.use("Read", file_path=str(folder / "alias")) == "1\tsecret"
    assert not desk.asked and list(outside.iterdir()) == [outside / "key.txt"]


@posix
@pytest.mark.parametrize("target", ["../outside", ".git"])
async def test_a_link_made_while_the_person_decides_is_not_followed(desk, folder, target):
    (folder / target).mkdir()
    desk.meanwhile = lambda: (folder / "docs").symlink_to(target)
    await desk.refused("Write", file_path="docs/config", content="x")
    assert desk.asked and not list((folder / target).iterdir())


@posix
async def test_a_pipe_is_refused_and_not_waited_for(desk, folder):
    os.mkfifo(folder / "pipe")
    assert "a pipe" in await desk.refused("Read", file_path="pipe")
    assert "a pipe" in await desk.refused("Write", file_path="pipe", content="x")
    assert "unreadable: pipe]" in await desk.use("Grep", pattern="x")


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"\x89PNG\0\0", "a binary file of 6 bytes"),
        ("é".encode("utf-16"), "UTF-16"),
        ("a\ncafé".encode("cp1252"), "line 2 has the byte 0xe9"),
    ],
)
async def test_what_is_not_utf8_is_named_and_left_alone(desk, folder, content, why):
    put(folder, {"f": content})
    assert why in await desk.refused("Read", file_path="f")
    assert why in await desk.refused("Edit", file_path="f", old_string="a", new_string="b")
    assert why in await desk.refused("Write", file_path="f", content="b")
    assert (folder / "f").read_bytes() == content


async def test_reading_says_what_there_is_instead(desk, folder, monkeypatch):
    put(folder, {"empty": "", "sub/two": "a\fb\r\nc"})
    assert await desk.use("Read", file_path="empty") == "[The file is empty.]"
    assert await desk.use("Read", file_path="sub/two") == "1\ta\fb\n2\tc"
    assert "only 2 lines" in await desk.refused("Read", file_path="sub/two", offset=3)
    assert "is a folder" in await desk.refused("Read", file_path="sub")
    assert "gone: No such file" in await desk.refused("Read", file_path="gone")
    assert "file_path" in await desk.refused("Read")
    monkeypatch.setattr(limits, "WORK_FILE_BYTES", limits.Limit(3, "bytes"))
    assert "The limit is 3 bytes." in await desk.refused("Read", file_path="sub/two")


async def test_long_results_are_paged_and_say_so(desk, folder):
    put(folder, {"long": ("x" * 99 + "\n") * 1000, "wide": "y" * 70_000 + "end"})
    first = await desk.use("Read", file_path="long")
    assert first.endswith("[Lines 1 to 288 of 1000. Read on with offset 289.]")
    assert (await desk.use("Read", file_path="long", offset=289)).startswith("289\tx")
    assert (await desk.use("Read", file_path="wide")).startswith("[Page 1 of 3.")
    assert (await desk.use("More", result="0.0", page=3)).endswith("yend")
    assert "only 3 pages" in await desk.refused("More", result="0.0", page=4)
    assert "not kept" in await desk.refused("More", result="9.9", page=1)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a\nb\nc\n", "a\n\\1\nB\nc\n"),
        ("\ufeffa\r\nb\r\nc", "\ufeffa\r\n\\1\r\nB\r\nc"),
        ("a\rb\rc\r", "a\r\\1\rB\rc\r"),
        ("a\r\nb\r\nc\nd\r\n", "a\r\n\\1\r\nB\r\nc\nd\r\n"),
    ],
)
async def test_an_edit_keeps_the_mark_and_the_line_ends(desk, folder, before, after):
    put(folder, {"f": before})
    await desk.use("Edit", file_path="f", old_string="a\nb", new_string="a\n\\1\nB")
    assert (folder / "f").read_bytes() == after.encode()
    [request] = desk.asked
    assert request.inside and request.diffs == desk.step.diffs
    is_one_line = b"\n" not in (folder / "f").read_bytes()
    shown = "+a\r\\1\rB\rc\r" if is_one_line else " a\n-b\n+\\1\n+B\n c"
    assert shown in request.diffs[0].patch


@posix
async def test_a_write_replaces_the_file_whole_and_keeps_its_mode(desk, folder):
    put(folder, {"run.sh": "\ufeffold\r\n"})
    (folder / "run.sh").chmod(0o750)
    os.link(folder / "run.sh", twin := folder.parent / "twin")
    assert await desk.use("Write", file_path="run.sh", content="a\nb\n") == "Changed run.sh."
    assert (folder / "run.sh").read_bytes() == "\ufeffa\r\nb\r\n".encode()
    assert stat.S_IMODE((folder / "run.sh").stat().st_mode) == 0o750
    assert twin.read_bytes() == "\ufeffold\r\n".encode()
    assert await desk.use("Write", file_path="a/b/新.txt", content="") == "Created a/b/新.txt."
    assert desk.step.diffs[0].operation == "create"
    assert not list(folder.rglob(".greenroom-*"))


async def test_an_edit_explains_no_match_and_several(desk, folder):
    put(folder, {"f": "x = 1\r\n\ty = 2\r\nx = 1\r\n"})

    def edit(old, **more):
        return {"file_path": "f", "old_string": old, "new_string": "z"} | more

    assert "Read the file again" in await desk.refused("Edit", **edit("w"))
    assert "other spaces" in await desk.refused("Edit", **edit("1\n    y"))
    assert "other spaces" in await desk.refused("Edit", **edit("1\n\n\ty"))
    assert "2 times, on lines 1, 3" in await desk.refused("Edit", **edit("x = 1"))
    assert "Write creates" in await desk.refused("Edit", **edit("x", file_path="g"))
    assert "already" in await desk.use("Edit", **edit("y", new_string="y"))
    assert not desk.asked
    await desk.use("Edit", **edit("x = 1", replace_all=True))
    assert (folder / "f").read_bytes() == b"z\r\n\ty = 2\r\nz\r\n"


@pytest.mark.parametrize("name", ["old", "new"])
async def test_a_file_that_changed_meanwhile_is_not_written(desk, folder, name):
    put(folder, {"old": "one"})
    desk.meanwhile = lambda: put(folder, {name: "two"})
    assert "changed while" in await desk.refused("Write", file_path=name, content="mine")
    assert (folder / name).read_text() == "two"


async def test_a_read_only_file_is_refused(desk, folder):
    put(folder, {"f": "one"})
    (folder / "f").chmod(0o444)
    if os.access(folder / "f", os.W_OK):
        pytest.skip("Nothing is read-only to this user.")
    assert "read-only" in await desk.refused("Write", file_path="f", content="two")


async def test_a_denied_write_makes_no_folder(desk, folder):
    desk.ruling = Ruling(decision="deny")
    assert "denied" in await desk.refused("Write", file_path="a/b", content="x")
    assert not (folder / "a").exists()


async def test_glob(desk, folder):
    names = ["a.py", "b+.ts", "src/c.py", "src/deep/d.tsx", "node_modules/e.py", "[id]/f.md"]
    put(folder, dict.fromkeys(names, ""))
    for pattern, found in {
        "*.py": ["a.py"],
        "**/*.py": ["a.py", "src/c.py"],
        "./src/*": ["src/deep/", "src/c.py"],
        "**/*.{ts,tsx}": ["b+.ts", "src/deep/d.tsx"],
        "[!a]?.*": ["b+.ts"],
        f"{folder.as_posix()}/src/**/?.tsx": ["src/deep/d.tsx"],
        "node_modules/*.py": ["node_modules/e.py"],
        "[id]/*.md": ["[id]/f.md"],
        "*a" * 40 + "[": ["Nothing matches."],
    }.items():
        assert (await desk.use("Glob", pattern=pattern)).splitlines() == found, pattern


async def test_grep(desk, folder):
    put(folder, {"a.py": "\ufeffOne\r\ntwo\r\nthree\r\n", "s/b.md": "one", ".git/c": "one"})
    assert await desk.use("Grep", pattern="^one$", ignore_case=True) == "a.py:1:One\ns/b.md:1:one"
    assert await desk.use("Grep", pattern="ne", glob="*.md", files_only=True) == "s/b.md"
    around = await desk.use("Grep", pattern="^t", path="a.py", context=1)
    assert around == "a.py-1-One\na.py:2:two\na.py:3:three"
    put(folder, {"min.js": "x" * 9_000 + "needle" + "x" * 9_000})
    assert "xneedlex" in await desk.use("Grep", pattern="needle")
    assert await desk.use("Grep", pattern="^x+$") == "Nothing matches."


async def test_no_pattern_stalls_a_search(desk, folder, monkeypatch):
    put(folder, {"a": "a" * 1_000 + "!"})
    assert await desk.use("Grep", pattern="(a+)+$") == "Nothing matches."
    assert "unclosed group" in await desk.refused("Grep", pattern="(a")
    assert "look-around" in await desk.refused("Grep", pattern="(?<=a)!")
    assert "size limit" in await desk.refused("Grep", pattern="((a{999}){999}){999}")
    monkeypatch.setattr(limits, "FIND_SECONDS", limits.Limit(-1, "seconds"))
    assert "not complete" in await desk.use("Grep", pattern="a")
