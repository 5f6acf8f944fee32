"""A room leaves as a universe file, and comes back the same."""

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from greenroom.core.records import Persona, Room
from greenroom.rooms import universe
from greenroom.rooms.casts.export import file_of
from greenroom.rooms.relations import declared
from greenroom.rooms.relations.edge import Dimension, Edge
from tests.support.server import ok, refusal

HARBOUR = """\
name: harbour
version: 2.1.0
type: flat
apiKey: sk-left-here
ruler: {title: Harbour master}
metadata: {berth: 007, flag: "🏴 no"}
agents:
  - id: ann
    name: Ann
    rank: 80
    role: {title: Pilot, permissions: [approve], soulTemplate: sorter}
  - {id: bob, name: Bob}
  - {name: Old Cy, capabilities: [knots]}
  - {id: dee, name: Dee}
relationships:
  - {from: ann, to: bob, type: peer, metadata: {since: 1999}}
  - {from: bob, to: old-cy, type: owes, weight: 0.9, mutable: false}
  - {from: bob, to: user, type: serves}
  - {from: dee, to: ann, type: rival}
protocols: [{name: docking}]
"""


def exported(room):
    response = room.api.get(f"{room.path}/universe")
    assert response.headers["content-disposition"].endswith("universe.yaml")
    return response.text


def values(room):
    edges = ok(room.api.get(f"{room.path}/relations"))["edges"]
    return {(e["from"], e["to"]): (e["types"], e["mutable"], e["dimensions"]) for e in edges}


def test_an_export_holds_todays_cast_and_values_and_the_rest_of_the_original(server):
    room = server.room(HARBOUR, name="港口 🚢")
    bob = {"id": "bob", "name": "鲍勃", "persona": "No: yes\n\t😀", "onlyWhenAddressed": True}
    ok(room.api.put(f"{room.path}/cast/bob", json=bob))
    ok(room.api.delete(f"{room.path}/cast/dee"))
    correction = {"from": "ann", "to": "bob", "dimension": "trust", "value": -0.25}
    ok(room.api.patch(f"{room.path}/relations", json=correction))

    text = exported(room)
    copy = server.room(text, name=None)
    before, after = (ok(each.api.get(each.path)) for each in (room, copy))
    assert (after["name"], after["cast"]) == ("港口 🚢", before["cast"])
    assert values(copy) == values(room)
    assert exported(copy) == text

    file, original = yaml.safe_load(text), yaml.safe_load(HARBOUR)
    for key in ("name", "version", "type", "ruler", "metadata", "protocols"):
        assert file[key] == original[key]
    ann, _, cy = file["agents"]
    assert (ann["rank"], cy["capabilities"]) == (80, ["knots"])
    assert ann["role"] == original["agents"][0]["role"] | {"duties": []}
    assert file["relationships"][0]["metadata"] == {"since": 1999}
    assert file["relationships"][1:] == original["relationships"][1:3]
    assert "\\" not in text
    assert "sk-left-here" not in text


def test_an_agent_that_was_set_up_is_only_named_and_only_the_owner_exports(server, room):
    secret = {"url": "http://127.0.0.1:1/hook", "headers": {"Authorization": "hunter2"}}
    setup = ok(server.api.post("/api/admin/agents", json={"name": "Hook", "type": "http"} | secret))
    agent = {"id": "hook", "name": "Hook", "setup": setup["id"]}
    cast = ok(room.api.put(f"{room.path}/cast/hook", json=agent))["cast"]
    text = exported(room)
    assert "setup: Hook" in text
    assert not any(word in text for word in ("hunter2", "127.0.0.1"))
    copy = server.room(text)
    assert ok(copy.api.get(copy.path))["cast"] == cast
    assert room.join("member").api.get(f"{room.path}/universe").status_code == 403


def test_a_room_without_a_file_exports_unless_it_is_empty(server):
    room = server.room(universe=None)
    cast = ok(room.api.get(room.path))["cast"]
    world = universe.parse(exported(room))
    assert ([each.json_value() for each in world.cast], world.warnings) == (cast, [])
    for agent in cast:
        ok(room.api.delete(f"{room.path}/cast/{agent['id']}"))
    assert refusal(room.api.get(f"{room.path}/universe")) == (409, "empty_cast")


NASTY = [
    *["no", "007", "null", "1e3", "12:30", "2001-01-01", "<<", *"~=-?#'\"[{*&!|>%:,"],
    *["type", "value", ": ", " #", "\n", "\r", "\t", "  \n ", "---", "...", "\\", "x" * 120],
    *["👩‍🚀", "关羽", "：", "\x85", "\u2028", "\ufeff", "\x07", "\xa0", "İ"],
]
texts = st.lists(st.sampled_from(NASTY), max_size=4).map(lambda parts: "".join(parts).strip())
words = texts.filter(bool)
names = texts.map(lambda text: " ".join(text[:100].split())).filter(bool)
levels = st.integers(0, 10**6).map(lambda millionths: millionths / 10**6)
personas = st.builds(
    Persona,
    **dict.fromkeys(("id", "name"), names),
    **dict.fromkeys(("title", "department", "persona", "avatar", "voice"), texts),
    **dict.fromkeys(("duties", "constraints"), st.lists(words, max_size=2)),
    **dict.fromkeys(("only_when_addressed", "is_generated"), st.booleans()),
    aliases=st.lists(names, max_size=2),
    traits=st.dictionaries(words, levels, max_size=2),
    color=st.sampled_from(["", "#001122"]),
    model=st.sampled_from([None, "local", "openai:gpt"]),
    role=st.sampled_from([None, "teacher"]),
    priority=st.integers(1, 10),
    allowed_actions=st.sampled_from([None, [], ["laser"]]),
)
kinds = st.sampled_from(["ally", "rival", "no", "007", "type", "恩人"])
dimensions = st.tuples(levels | levels.map(lambda v: -v), st.just(0.5) | levels).map(
    lambda numbers: Dimension(*numbers)
)
edges = st.fixed_dictionaries(
    {
        "types": st.lists(kinds, max_size=2, unique=True).map(tuple),
        "dimensions": st.dictionaries(kinds, dimensions, min_size=1, max_size=3),
        "mutable": st.booleans(),
    }
)


@settings(max_examples=40)
@given(
    names,
    texts,
    st.lists(personas, min_size=2, max_size=3, unique_by=lambda p: p.id.lower()),
    edges,
)
def test_any_room_comes_back_the_same(name, description, cast, edge):
    fixed = {"mode": "debate", "language": "en", "archived": False, "created_at": 0}
    room = Room(id="r", name=name, description=description, cast=cast, updated_at=0, **fixed)
    edges = [Edge(cast[0].id, other, **edge) for other in (cast[1].id, "user")]
    world = universe.parse(file_of(room, edges, None, []))
    assert (world.name, world.description, world.cast) == (name, description, cast)
    assert declared.edges_of(world) == edges
    assert [each for each in world.warnings if "two agents are called" not in each] == []
