"""Examples, previews, generated casts, and adding any of them to a room."""

import json
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greenroom.core.phrase import language_of
from greenroom.rooms.casts.generation import generate
from greenroom.rooms.casts.previews import CastOrder
from tests.support.server import ok, refusal


def types(made):
    return {(tie["from"], tie["to"]): tie["types"] for tie in made["relationships"]}


def is_lively(made):
    """Somebody has a rival, and nobody is alone."""
    related = {end for pair in types(made) for end in pair}
    return ["rival"] in types(made).values() and related == {each["id"] for each in made["cast"]}


def test_the_examples_are_complete_and_one_is_chinese(server):
    examples = ok(server.api.get("/api/universes/examples"))
    assert sorted(language_of(each["plan"]) for each in examples) == ["en", "en", "zh"]
    for example in examples:
        assert (example["warnings"], is_lively(example)) == ([], True)
        assert len(example["cast"]) in (5, 6)
        for key in ("persona", "aliases", "avatar", "color", "department"):
            assert all(agent[key] for agent in example["cast"])
    assert server.room(examples[-1]["universe"]).ask(examples[-1]["plan"])


def test_a_preview_stores_nothing_and_is_the_owners(server, room):
    body = {"universe": "agents:\n- {id: a, hat: red}"}
    assert "Line 2" in ok(server.api.post("/api/universes/preview", json=body))["warnings"][0]
    assert len(ok(server.api.get("/api/rooms"))["rooms"]) == 1
    member = room.join("member").api
    assert member.post("/api/universes/preview", json=body).status_code == 403
    assert member.post(f"{room.path}/universe", json=body).status_code == 403
    assert member.post("/api/universes/generate", json={"description": "x"}).status_code == 403


def test_newcomers_join_with_their_relationships_and_change_nobody(room):
    text = """
agents: [{id: ann, name: Impostor}, {id: bob}, {name: Dee, aliases: [Cy, D]}]
relationships: [{from: dee, to: ann, type: rival}, {from: ann, to: bob, type: ally}]
"""
    joined = ok(room.api.post(f"{room.path}/universe", json={"universe": text}))
    assert [each["name"] for each in joined["cast"]] == ["Ann", "Bob", "Cy", "Dee"]
    assert (joined["cast"][-1]["aliases"], len(joined["warnings"])) == (["D"], 2)
    edges = ok(room.api.get(f"{room.path}/relations"))["edges"]
    assert types({"relationships": edges}) == {("dee", "ann"): ["rival"]}


def test_a_models_cast_is_tidied_and_its_relationships_are_resolved(server, model):
    rest = {"personality": "你很急。", "department": "船上", "avatar": "🦊"}
    people = [("**周船长**", "船长"), ("Mei Lin", "Cook"), ("Mei Lin", "Mate"), ("", "水手")]
    ties = [("周船长", "mentor", "水手"), ("cook", "ally", "船长"), ("Ghost", "rival", "Mate")]
    reply = {
        "title": "渡轮",
        "characters": [{"name": name, "job": job, **rest} for name, job in people],
        "relationships": [dict(zip(("name", "is_the", "of"), t, strict=True)) for t in ties],
    }
    model.script("schema", json.dumps(reply))
    made = ok(server.api.post("/api/universes/generate", json={"description": "一艘渡轮上的船员"}))
    assert "用中文写" in model.prompt("schema")
    assert [each["name"] for each in made["cast"]] == ["周船长", "Mei Lin", "Mei Lin 2", "水手"]
    assert len({each["avatar"] for each in made["cast"]}) == 4
    assert types(made)["agent-1", "agent-4"] == ["mentor"]
    assert types(made)["agent-1", "mei-lin"] == types(made)["mei-lin", "agent-1"] == ["ally"]
    assert (made["name"], is_lively(made)) == ("渡轮", True)


def test_nonsense_makes_a_cast_in_one_call_and_a_bad_order_in_none(server, model):
    def order(**body):
        return server.api.post("/api/universes/generate", json={"description": "Pirates"} | body)

    made = ok(order(size=12))
    assert (len(made["cast"]), made["warnings"], is_lively(made)) == (12, [], True)
    assert refusal(order(size=13)) == refusal(order(description="x" * 9_999)) == (413, "over_limit")
    assert order(size=1).status_code == order(description=" ").status_code == 400
    assert len(model.requests) == 1


@pytest.mark.parametrize("small", [True, False])
@settings(max_examples=15)
@given(st.data(), st.integers(2, 5))
async def test_any_valid_reply_makes_a_lively_cast(small, data, size):
    litter = ["", " ", "Ann", "ann", "Ann 2", "ann-2", "all", "user", "@", "**", "\0", "x" * 300]
    texts = st.sampled_from([*litter, "关羽", "Agent", "agent-2", "1"])

    async def fill(schema, _prompt, **_):
        def some(*keys, **more):
            return data.draw(st.fixed_dictionaries(dict.fromkeys(keys, texts) | more))

        kinds = st.sampled_from(["ally", "rival", "mentor"])
        keys = "name", "job", "personality", "department"
        return schema(
            title=data.draw(texts),
            characters=[some(*keys, avatar=st.just("🐙")) for _ in range(size)],
            relationships=[some("name", "of", is_the=kinds) for _ in range(size)],
        )

    llm = SimpleNamespace(profile=SimpleNamespace(small=small), fill=fill)
    made = (await generate(CastOrder(description="Pirates", size=size), llm)).json_value()
    assert (len(made["cast"]), made["warnings"]) == (size, [])
    assert is_lively(made) or (size < 4 and made["relationships"])
