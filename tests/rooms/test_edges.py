"""The arithmetic of relationships."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greenroom.core.records import Persona
from greenroom.rooms.relations import declared, rules
from greenroom.rooms.relations.edge import DAY_MS, Dimension, Edge
from greenroom.rooms.relations.network import Network
from greenroom.rooms.universe import Relationship, Universe

CAST = [Persona(id=name, name=name.upper()) for name in "abcde"]
AGREEMENT = rules.EFFECTS["chat.agreement"]


def edges(*ties):
    return declared.edges_of(Universe(cast=CAST, relationships=list(ties)))


def edge(kind="", ends="ab", **values):
    return Edge(*ends, (kind,) * bool(kind), {k: Dimension(v) for k, v in values.items()})


def graph(*ties):
    return Network([each.id for each in CAST], ties).graph(CAST)


@pytest.mark.parametrize(
    ("kind", "weight", "values"),
    [
        ("Rival", 0.1, {"trust": -0.2, "rivalry": 0.7, "respect": 0.4}),
        ("competes", None, {"trust": 0.2, "rivalry": 0.5, "respect": 0.3}),
        ("Old friend", 0.9, {"old_friend": 0.9}),
        ("cousin", None, {"cousin": 0.5}),
        ("cousin", 0, {"cousin": 0}),
        ("", 0.5, {"affinity": 0.4, "trust": 0.3}),
    ],
)
def test_a_type_gives_the_starting_values(kind, weight, values):
    [made] = edges(Relationship("a", "b", kind, weight))
    assert made.values == values


def test_a_pair_given_twice_is_one_edge_of_both_types():
    [made] = edges(Relationship("a", "b", "mentor"), Relationship("a", "b", "reviewer"))
    assert made.types == ("mentor", "reviewer")
    assert (made.value("authority"), made.value("rigor")) == (0.5, 0.6)
    assert edges(*declared.relationships_of([made])) == [made]


def test_an_event_moves_values_confidence_and_valence():
    after = edge(trust=0.98).after(AGREEMENT, now=5)
    assert after.dimensions == {"trust": (1, 0.52, 0.3), "affinity": (0.03, 0.2, 0.5)}
    assert (after.valence, after.interactions, after.touched_at) == (0.004, 1, 5)
    assert after.strength == pytest.approx((1 * 0.52 + 0.03 * 0.2) / 0.72, abs=1e-6)
    assert after.after(AGREEMENT, 6).valence == 0.0076


def test_values_fade_after_an_idle_day_unless_the_edge_is_fixed():
    fresh = edge(trust=0.5, authority=-0.02).after({"rivalry": 0.1}, now=0)
    assert fresh.at(DAY_MS - 1) == fresh
    assert fresh.at(10 * DAY_MS).values == {"trust": 0.47, "authority": 0, "rivalry": 0.05}
    assert fresh.at(4 * DAY_MS + 9).at(10 * DAY_MS) == fresh.at(10 * DAY_MS)
    [fixed] = edges(Relationship("a", "b", "ally", mutable=False))
    assert fixed.at(1000 * DAY_MS) == fixed


@pytest.mark.parametrize(
    ("before", "values", "after"),
    [
        ("peer", {"trust": 0.71, "affinity": 0.61}, "ally"),
        ("peer", {"trust": 0.7, "affinity": 0.9}, "peer"),
        ("peer", {"trust": -0.01, "respect": 0.19}, "competitive"),
        ("ally", {"trust": -0.21}, "rival"),
        ("ally", {"trust": 0.2, "loyalty": 0.05}, "peer"),
        ("ally", {"trust": 0.8, "affinity": 0.7}, "ally"),
        ("ally", {"trust": 0.8, "affinity": 0.7, "loyalty": 0}, "ally"),
        ("competitive", {"rivalry": 0.81, "trust": -0.11}, "rival"),
        ("competitive", {"rivalry": 0.14, "respect": 0.51}, "peer"),
        ("rival", {"trust": 0.51, "rivalry": 0.19}, "ally"),
        ("mentor", {"trust": -1}, "mentor"),
    ],
)
def test_a_type_changes_and_keeps_its_values(before, values, after):
    moved = edge(before, **values).after({"trust": 0}, now=0)
    assert moved.types == (after,)
    assert moved.values == {"trust": 0} | values


def test_clusters_and_influence():
    shown = graph(
        edge(ends="ab", trust=0.6),
        edge(ends="cb", trust=0.2),
        edge(ends="ca", trust=0.1),
        edge(ends="bd", trust=-0.2),
        edge(ends=("a", "user"), trust=1),
    )
    assert [(each.members, each.cohesion) for each in shown.clusters] == [
        (["a", "b", "c"], 0.3),
        (["d"], 0),
        (["e"], 0),
    ]
    assert [node.connection_count for node in shown.nodes] == [2, 3, 2, 1, 0]
    influence = {node.id: node.influence for node in shown.nodes}
    assert influence["b"] == pytest.approx(0.3 + 0.5 * (0.3 + 0.1) / 1.5 + 0.2 / 2, abs=1e-6)
    assert (influence["d"], influence["e"]) == (0.1, 0)


PAIRS = st.permutations("abcde").map(lambda order: tuple(order[:2]))
NAMES = st.sampled_from(["trust", "rivalry", "respect", "loyalty", "affinity", "awe"])
EFFECTS = st.sampled_from(list(rules.EFFECTS.values())) | st.dictionaries(
    NAMES, st.floats(-2, 2), min_size=1, max_size=1
)
TYPES = st.sampled_from([*rules.STARTING, "", "cousin"])


@settings(max_examples=60)
@given(
    st.lists(st.tuples(PAIRS, TYPES, st.none() | st.floats(0, 1)), max_size=12),
    st.lists(st.tuples(PAIRS, EFFECTS, st.integers(1, 60), st.integers(0, 400)), max_size=12),
)
def test_every_value_stays_in_range(ties, history):
    known = {each.ends: each for each in edges(*(Relationship(*p, k, w) for p, k, w in ties))}
    now = 0
    for ends, effect, times, idle_days in history:
        now += idle_days * DAY_MS
        known[ends] = known.get(ends, Edge(*ends)).at(now)
        for _ in range(times):
            known[ends] = known[ends].after(effect, now)
    shown = graph(*(each.at(now) for each in known.values()))
    for each in shown.edges:
        assert -1 <= each.valence <= 1 and 0 <= each.strength <= 1
        assert all(-1 <= d.value <= 1 and 0 <= d.confidence <= 1 for d in each.dimensions)
    assert all(0 <= node.influence <= 1 for node in shown.nodes)
    assert all(-1 <= cluster.cohesion <= 1 for cluster in shown.clusters)
    assert sorted(member for each in shown.clusters for member in each.members) == list("abcde")


@settings(max_examples=40)
@given(*[st.dictionaries(PAIRS, st.floats(-1, 1), max_size=10)] * 2)
def test_a_network_that_is_changed_equals_one_that_is_read_afresh(before, later):
    def made(trusts):
        return [edge(ends=ends, trust=value) for ends, value in trusts.items()]

    network = Network(list("abcde"), made(before))
    was = network.graph(CAST)
    changed, fresh = network.changed(made(later)).graph(CAST), graph(*made(before | later))
    assert (changed.nodes, changed.edges, changed.clusters) == (
        fresh.nodes,
        fresh.edges,
        fresh.clusters,
    )
    assert network.graph(CAST).edges == was.edges
