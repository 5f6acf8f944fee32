"""`greenroom openclaw`."""

import json
import sys

import pytest
from typer.testing import CliRunner

from greenroom.agents.external.openclaw.registry import Registry
from greenroom.cli import cli
from greenroom.cli.deploying import deploy
from greenroom.core.errors import Invalid

UNIVERSE = """\
name: court
description: A small court.
type: hierarchical
ruler: {title: Queen, description: She decides., permissions: [veto]}
agents:
  - id: Ann
    name: 安
    rank: 80
    role: {title: Analyst, department: Treasury, duties: [Count coins], permissions: [audit]}
    traits: {careful: 0.9}
    capabilities: [Sums]
    constraints: [Never guess]
  - {id: bob, name: Bob}
  - {id: cy, name: Cy, setup: Claude}
relationships:
  - {from: ann, to: bob, type: mentor}
  - {from: ruler, to: ann, type: superior}
"""

COMMENTED = """\ufeff// Mine.
{
  gateway: {auth: {token: 'a // b'}, port: 0x50}, /* "agents": [ */
  agents: {
    defaults: {workspace: 'desks'},
    entries: {
      main: {},
      bob: {workspace: "bobs\\u0020own", default: true} // No comma.
    },
  },
}
""".replace("\n", "\r\n")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "universe.yaml").write_text(UNIVERSE, encoding="utf-8")
    (tmp_path / "openclaw").mkdir()
    return tmp_path / "openclaw"


async def deployed(folder, config=None):
    if config is not None:
        (folder / "openclaw.json").write_bytes(config.encode())
    await deploy(folder.parent / "universe.yaml", folder, dry_run=False)
    return (folder / "openclaw.json").read_bytes().decode()


async def test_each_agent_gets_a_soul_and_an_entry(folder):
    main, ann, bob = json.loads(await deployed(folder))["agents"]["list"]
    assert (main, bob["id"]) == ({"id": "main", "default": True}, "bob")
    assert ann == {
        "id": "ann",
        "name": "安",
        "workspace": str(folder / "workspace-ann"),
        "agentDir": str(folder / "agents" / "ann" / "agent"),
    }
    soul = (folder / "workspace-ann" / "SOUL.md").read_text(encoding="utf-8")
    facts = """You are 安|Analyst|Treasury|Rank: 80|Queen|She decides.|veto|Count coins|audit\
|careful: 0.9|you → Bob: mentor|the ruler → you: superior|Never guess|Sums|A small court.\
|hierarchical"""
    assert [fact for fact in facts.split("|") if fact not in soul] == []


async def test_a_configuration_is_only_added_to(folder):
    (folder / "openclaw.json").touch(mode=0o600)
    after = iter(await deployed(folder, COMMENTED))
    assert all(character in after for character in COMMENTED)
    assert list(Registry(folder).agents) == ["main", "bob", "ann"]
    souls = {path.parent.relative_to(folder).as_posix() for path in folder.rglob("SOUL.md")}
    assert souls == {"bobs own", "workspace-ann"}
    assert (folder / "openclaw.json.before-1").read_bytes().decode() == COMMENTED
    if sys.platform != "win32":
        assert {path.stat().st_mode & 0o777 for path in folder.glob("*.json*")} == {0o600}


@pytest.mark.parametrize(
    ("agents", "default"),
    [
        ({"entries": {"solo": {}}}, ["solo"]),
        ({"list": [{"id": "solo", "model": "a/b"}]}, ["solo"]),
        ({"entries": {"solo": {}, "duo": {}}, "ownership": "explicit"}, []),
        ({"defaults": {}}, ["main"]),
    ],
)
async def test_the_default_agent_stays_the_default(folder, agents, default):
    json.loads(await deployed(folder, json.dumps({"agents": agents})))
    assert [
        name for name, each in Registry(folder).agents.items() if each.get("default")
    ] == default


async def test_only_a_soul_that_differs_is_backed_up_and_no_backup_is_lost(folder):
    config, soul = await deployed(folder), folder / "workspace-bob" / "SOUL.md"
    for edit in ("Mine.", "Mine again."):
        soul.write_text(edit)
        assert await deployed(folder) == config
    assert [path.read_text() for path in sorted(folder.rglob("*.before-*"))] == [
        "Mine.",
        "Mine again.",
    ]


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ('{\n"a": 1\n"b": 2}', "line 3"),
        ('{"agents": {', "ends too soon"),
        ("[" * 5000, "nested"),
        ('{"agents": {"list": ["ann"]}}', "not in a form"),
        ('{"agents": {"$include": "./agents.json"}}', "openclaw agents add ann"),
    ],
    ids=range(5),
)
async def test_a_configuration_that_cannot_be_added_to_changes_nothing(folder, config, words):
    with pytest.raises(Invalid, match=words):
        await deployed(folder, config)
    assert [path.read_text() for path in folder.iterdir()] == [config]


def test_a_dry_run_finds_the_universe_here_and_writes_nothing(folder, monkeypatch):
    monkeypatch.chdir(folder.parent)
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    result = CliRunner().invoke(cli, ["openclaw", "--openclaw-dir", str(folder), "--dry-run"])
    assert (result.exit_code, result.stdout.count("Would write")) == (0, 3)
    assert list(folder.iterdir()) == []
