import pytest

from greenroom.core.errors import GreenroomError
from greenroom.rooms import universe

CLEAN = """\
name: harbour
description: 港口的一天
agents:
  - id: pilot
    name: 领航员
    role:
      title: Pilot
      department: Bridge
      duties:
        - Bring ships in
        - Tone: calm
    traits: {patience: 0.9}
    constraints: Never hurry
  - id: 007
    name: No
    role: Lookout
relationships:
  - {from: pilot, to: 007, type: peer}
"""


def complaint(text):
    with pytest.raises(GreenroomError) as raised:
        universe.parse(text)
    return str(raised.value)


def test_values_are_read_as_they_were_typed():
    pilot, lookout = universe.parse(CLEAN).cast
    assert (pilot.name, pilot.title, pilot.department) == ("领航员", "Pilot", "Bridge")
    assert pilot.duties == ["Bring ships in", "Tone: calm"]
    assert (pilot.traits, pilot.constraints) == ({"patience": 0.9}, ["Never hurry"])
    assert (lookout.id, lookout.name, lookout.title) == ("007", "No", "Lookout")


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "  \n\n"),
        f"---\n{CLEAN}---\n",
        CLEAN.replace("agents:", "Agents:\n  -").replace("name:", "NAME:"),
    ],
)
def test_a_hand_saved_file_loads_like_a_clean_one(saved, tmp_path):
    spec = tmp_path / "universe.yaml"
    spec.write_bytes(saved.encode())
    assert universe.parse(saved) == universe.parse(CLEAN)
    assert universe.parse(universe.room_for(spec).universe) == universe.parse(CLEAN)


def test_a_file_in_another_encoding_is_refused_by_name(tmp_path):
    spec = tmp_path / "universe.yaml"
    spec.write_bytes(CLEAN.encode("gbk"))
    with pytest.raises(GreenroomError, match=r"universe\.yaml is not UTF-8"):
        universe.room_for(spec)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("  - id: 007", "  - id: Pilot", "Line 14: the id “Pilot” is used twice"),
        ("to: 007", "to: ghost", "Line 18: the relationship's `to` is “ghost”"),
        ("from: pilot", "from: pilto", "Did you mean “pilot”?"),
        ("    name: No", "\tname: No", "Line 15:"),
        ("title: Pilot", "title: Pilot: first", "Line 7:"),
        ("name: No", 'name: "No', "begins on line 15"),
        ("  - id: 007", "    id: 007", "Line 14: `id` is given twice"),
        ("agents:", "people:", "Line 1: there is no list of agents"),
        ("role: Lookout", "aliases: " + "x" * 999, "Line 14: aliases"),
        ("Lookout", "\x07", "Line 16:"),
        ("name: harbour", "name:\xa0harbour", "no-break space"),
        ("name: No", "name：No", "ordinary colon"),
        ("name: harbour", "```yaml", "Remove the ```"),
        (CLEAN, "", "empty"),
        (CLEAN, "just words", "Line 1:"),
    ],
)
def test_a_broken_file_is_reported_with_its_line(old, new, expected):
    assert expected in complaint(CLEAN.replace(old, new))


def test_what_is_ignored_is_named():
    loaded = universe.parse(CLEAN.replace("0.9", "lots").replace("constraints", "limits"))
    assert sorted(warning[:8] for warning in loaded.warnings) == ["Line 12:", "Line 13:"]


def test_anchors_and_merges_work():
    text = "metadata: &crew {role: Sailor}\nagents:\n  - {<<: *crew, id: a}\n  - {<<: *crew, id: b}"
    assert [persona.title for persona in universe.parse(text).cast] == ["Sailor", "Sailor"]


def test_a_file_that_expands_or_nests_without_end_is_refused():
    levels = (f"k{n + 1}: &k{n + 1} [{', '.join([f'*k{n}'] * 9)}]" for n in range(30))
    assert "200,000 values" in complaint("\n".join(["k0: &k0 [x]", *levels]))
    assert "200,000 values" in complaint("a: &a [*a]")
    assert "nested too deeply" in complaint("- " * 5_000)
    assert "bytes in a universe file" in complaint("#" * 3_000_000)


def test_python_tags_run_nothing(tmp_path):
    target = tmp_path / "made"
    text = f"{CLEAN}metadata: !!python/object/apply:os.mkdir ['{target}']"
    assert len(universe.parse(text).cast) == 2
    assert not target.exists()


def test_an_unusable_colour_or_model_and_a_shared_name_are_warned_of():
    world = universe.parse(
        "agents:\n- id: a\n  name: Ann\n  color: red\n  model: gpt-4o\n- {id: b, name: Ann}"
    )
    assert (world.cast[0].color, world.cast[0].model) == ("", None)
    assert [each.split(" ")[1:3] for each in world.warnings] == [
        ["4:", "`color`"],
        ["5:", "`model`"],
        ["6:", "two"],
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("agents:\n- id：a", "ordinary colon"), ("agents:\n\u3000- id: a", "full-width")],
)
def test_an_input_methods_punctuation_is_named(text, cause):
    with pytest.raises(GreenroomError, match=f"Line 2: .*{cause}"):
        universe.parse(text)


def test_an_agents_part_in_a_class():
    world = universe.parse(
        """
agents:
  - {name: Ann, role: Teacher, priority: 9, voice: Karen}
  - {name: Bob, role: Chemist, classRole: assistant, allowedActions: [laser, fly]}
  - {name: Cy, classRole: janitor, priority: 11, allowedActions: []}
"""
    )
    assert [(p.role, p.priority, p.allowed_actions, p.voice) for p in world.cast] == [
        ("teacher", 9, None, "Karen"),
        ("assistant", 5, ["laser"], ""),
        (None, 5, [], ""),
    ]
    assert len(world.warnings) == 3


def related(*lines):
    """The first of the lines is line 3."""
    ties = "".join(f"\n- {{from: a, {line}}}" for line in lines)
    return universe.parse(f"agents: [{{id: a}}, {{id: b}}]\nrelationships:{ties}")


def test_a_relationship_has_a_weight_or_dimensions_and_may_be_fixed():
    world = related(
        "to: B, type: owes, weight: 0.8, mutable: No",
        "to: b, dimensions: {trust: -1, value: .25}",
        "to: user, dimensions: [{type: 信任, value: 0.5, confidence: 0.9}, {awe: 1}]",
    )
    assert world.warnings == []
    assert world.relationships == [
        universe.Relationship("a", "b", "owes", 0.8, mutable=False),
        universe.Relationship(
            "a", "b", "", dimensions={"trust": (-1, None), "value": (0.25, None)}
        ),
        universe.Relationship("a", "user", "", dimensions={"信任": (0.5, 0.9), "awe": (1, None)}),
    ]


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("to: A", "to itself"),
        ("to: b, weight: 80", "`weight` should be a number from 0 to 1"),
        ("to: b, weight: nan", "`weight` should be a number"),
        ("to: b, type: Competes, weight: 0.9", "no effect beside the type"),
        ("to: b, weight: 0.9, dimensions: {trust: 1}", "no effect beside `dimensions`"),
        ("to: b, mutable: sometimes", "`true` or `false`"),
        ("to: b, type: [ally]", "should be text"),
        ("to: b, type: " + "x" * 999, "cut short"),
        ("to: b, dimensions: high", "written like"),
        ("to: b, dimensions: [{type: trust}]", "written like"),
        ("to: b, dimensions: {trust: -2}", "from -1 to 1"),
        ("to: b, dimensions: [{type: trust, value: 1, confidence: -1}]", "`confidence`"),
        ("to: b, dimensions: " + str({f"d{n}": 1 for n in range(40)}), "30 dimensions"),
    ],
)
def test_what_is_unusable_in_a_relationship_is_warned_of(line, warning):
    world = related("to: b, type: peer", line)
    [only] = world.warnings
    assert only.startswith("Line 4: ")
    assert warning in only
    assert all(len(tie.type) <= 200 and len(tie.dimensions) <= 30 for tie in world.relationships)


def test_one_long_text_cannot_be_repeated_without_end():
    long = f"metadata: &long {'x' * 500_000}\n"
    assert "12,000,000 characters" in complaint(f"{long}agents: [{'*long, ' * 100}]")


def test_merges_and_aliases_count_towards_the_limits():
    merges = (f"k{n + 1}: &k{n + 1} {{<<: [*k{n}, *k{n}]}}" for n in range(40))
    assert "200,000 values" in complaint("\n".join(["k0: &k0 {a: b}", *merges]))
    chain = (f"k{n + 1}: &k{n + 1} [*k{n}]" for n in range(300))
    assert "levels of nesting" in complaint("\n".join(["k0: &k0 [x]", *chain]))


def test_an_agent_can_be_modelled_on_another():
    text = "agents:\n- &a {id: a, role: Sailor, avatar: ⚓}\n- {<<: *a, id: b, role: Cook}"
    assert [(p.id, p.title, p.avatar) for p in universe.parse(text).cast] == [
        ("a", "Sailor", "⚓"),
        ("b", "Cook", "⚓"),
    ]


def test_what_breaks_the_formats_schema_loads_and_unused_sections_are_named():
    world = universe.parse(
        f"""{CLEAN}  - {{from: pilot, to: 007, type: collaborates}}
governance: {{permissionMatrix: [{{actor: pilot, actions: [whistle]}}]}}
evolution: {{performanceWindow: 0}}"""
    )
    assert [tie.type for tie in world.relationships] == ["peer", "collaborates"]
    assert world.warnings == [
        "Line 20: ignored in a room, but kept for export: `governance`, `evolution`."
    ]
