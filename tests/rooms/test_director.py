import pytest

from greenroom.core.records import Message, Person, Persona, Room
from greenroom.rooms import addressing, director, prompts
from greenroom.rooms.digest import Digest
from greenroom.rooms.relations.edge import Dimension, Edge
from greenroom.rooms.relations.network import Network
from greenroom.rooms.scene import Scene

CAST = [
    Persona(id="ann", name="Ann", title="Analyst", department="Research"),
    Persona(id="lee", name="Ann Lee", title="Writer", department="Research"),
    Persona(id="bob", name="Bob", title="Builder", department="Works"),
    Persona(id="guanyu", name="关羽", title="将军", department="Works"),
    Persona(id="zoe", name="Zoë", title="C++ (lead)", department="Legal"),
]
EVERYONE = [persona.id for persona in CAST]


def said(text, agent=None, role=None):
    role = role or ("agent" if agent else "user")
    return Message(id=text, role=role, text=text, author=agent or "", agent_id=agent, created_at=0)


def scene_of(text, *turns, mode="sequential", **fields):
    room = Room(
        id="r",
        name="R",
        mode=mode,
        language="en",
        cast=CAST,
        archived=False,
        created_at=0,
        updated_at=0,
    )
    asker = Person(id="p", name="P", role="owner")
    return Scene(room=room, asker=asker, cue=said(text), turns=turns, **fields)


def due(text, *turns, **fields):
    return [persona.id for persona in director.agenda(scene_of(text, *turns, **fields))]


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("@Bob: yes, and @ANN?", ["ann", "bob"]),
        ("@ann lee hello", ["lee"]),
        ("@lee", ["lee"]),
        ("@关羽，你好", ["guanyu"]),
        ("请问＠关羽你怎么看", ["guanyu"]),
        ("@Bob你好", ["bob"]),
        ("@ZOË's turn", ["zoe"]),
        ("@all, hello", EVERYONE),
        ("@所有人看这里", EVERYONE),
        ("#bob is it green?", ["bob"]),
        ("is it #bob green?", []),
        ("x@bob.com", []),
        ("@Bobby @allison", []),
        ("`@bob` and\n```\n@ann\n```", []),
    ],
)
def test_mentions(text, ids):
    assert [persona.id for persona in addressing.mentioned(text, CAST)] == ids


def test_mentions_are_not_capped():
    assert due("@all hi") == EVERYONE


def test_name_outscores_title_which_outscores_department():
    assert due("legal asks the builder about 关羽") == ["guanyu", "bob", "zoe"]


def test_a_name_inside_a_word_scores_nothing():
    assert due("bobsleigh", max_respondents=1) == ["ann"]


def test_rotation_takes_one_from_each_department_longest_silent_first():
    assert due("hi") == ["ann", "bob", "zoe"]
    earlier = [said("x", agent) for agent in ("ann", "bob", "zoe")]
    assert due("hi", earlier=earlier) == ["lee", "guanyu", "zoe"]
    assert due("hi", digest=Digest(speakers={"Ann": 2}), max_respondents=1) == ["lee"]


def test_an_agents_mention_goes_ahead_of_those_waiting():
    assert due("hi", said("@Zoë and @Ann, @all", "ann")) == ["zoe", "bob"]


def test_a_debate_has_one_rebuttal_for_those_who_answered():
    opening = said("a", "ann"), said("failed", "bob", "system"), said("z", "zoe")
    assert due("hi", *opening, mode="debate") == ["ann", "zoe"]
    assert due("hi", *opening, said("a", "ann"), said("z", "zoe"), mode="debate") == []
    assert due("@Ann hi", said("a", "ann"), mode="debate") == []


def network(*ties):
    edges = (Edge(a, b, dimensions={name: Dimension(value)}) for a, b, name, value in ties)
    return Network(EVERYONE, edges)


def test_trust_outscores_rivalry_and_a_name_outscores_both():
    ties = network(("ann", "zoe", "rivalry", 0.7), ("ann", "bob", "trust", 0.31))
    spoke = {"earlier": [said("x", "ann")], "network": ties}
    assert due("hi", **spoke) == ["bob", "zoe", "lee"]
    assert due("what of 关羽?", **spoke) == ["guanyu", "bob", "zoe"]


def test_influence_orders_those_who_score_and_alone_seats_nobody():
    ties = network(("ann", "guanyu", "trust", 0.9), ("lee", "guanyu", "trust", 0.9))
    assert due("hi", network=ties, max_respondents=1) == ["ann"]
    assert due("ask Works", network=ties, max_respondents=1) == ["guanyu"]


def test_only_the_last_three_speakers_draw_their_allies():
    earlier = [said("x", agent) for agent in ("ann", "lee", "bob", "zoe")]
    ties = network(("ann", "bob", "trust", 0.9))
    assert due("hi", earlier=earlier, network=ties, max_respondents=1) == ["guanyu"]


def test_a_clique_does_not_keep_every_seat():
    clique = ["ann", "lee", "bob"]
    ties = network(*((a, b, "trust", 0.9) for a in clique for b in clique if a != b))
    assert due("hi", earlier=[said("x", a) for a in clique], network=ties)[2] == "guanyu"


def test_a_small_model_takes_its_side_in_a_debate_from_its_relationships():
    ties = network(("ann", "zoe", "trust", 0.6), ("ann", "bob", "rivalry", 0.7))

    def task(*speakers):
        scene = scene_of("Ship?", *(said("Yes.", s) for s in speakers), mode="debate", network=ties)
        return prompts.for_speaker(scene, CAST[0], brief=True).task

    assert "You trust Zoë. Bob is your rival." in task("bob", "zoe")
    assert task("bob", "zoe").endswith("I disagree with bob because")
    assert task("zoe").endswith("I agree with zoe because")
