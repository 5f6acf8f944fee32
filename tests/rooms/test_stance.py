import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench import stance as bench
from bench.stance import fit
from greenroom.core.records import Persona
from greenroom.rooms import addressing
from greenroom.rooms.stance import Stance, assents, stances

NAMES = ["Alice", "Bob", "Carol", "Al", "Will", "Ann Lee", "AI teacher", "关羽", "张飞", "高明"]
CAST = [Persona(id=f"p{place}", name=name) for place, name in enumerate(NAMES)]
CAST.append(Persona(id="judge", name="Dana", aliases=["Dee"]))
ALICE, BOB = CAST[:2]
AGREES, OPPOSES, BUILDS = "agreement", "disagreement", "collaboration"

CASES = {
    "plain": [
        ("I'm with Bob on this one.", {"Bob": AGREES}),
        ("I have to push back on Bob.", {"Bob": OPPOSES}),
        ("To add to what Bob said, we need a rollback.", {"Bob": BUILDS}),
        ("Bob is on the wrong train.", {}),
        ("关羽所言极是。", {"关羽": AGREES}),
        ("關羽的看法，我不敢苟同。", {"关羽": OPPOSES}),
        ("顺着关羽的思路，还可以分兵两路。", {"关羽": BUILDS}),
        ("我同意 Bob 的 proposal。", {"Bob": AGREES}),
    ],
    "targets": [
        ("I agree with Bob but Carol is wrong.", {"Bob": AGREES, "Carol": OPPOSES}),
        ("Unlike Carol, Bob has it right.", {"Bob": AGREES, "Carol": OPPOSES}),
        ("I side with Bob over Carol.", {"Bob": AGREES, "Carol": OPPOSES}),
        ("Neither Bob nor Carol is right.", {"Bob": OPPOSES, "Carol": OPPOSES}),
        ("Bob is wrong about Carol.", {"Bob": OPPOSES}),
        ("关羽的方案不如张飞的。", {"关羽": OPPOSES, "张飞": AGREES}),
    ],
    "word order": [
        ("It's Bob, not Carol, who has it right.", {"Bob": AGREES, "Carol": OPPOSES}),
        ("Bob's plan should be dropped.", {"Bob": OPPOSES}),
        ("Let's turn Bob's plan down.", {"Bob": OPPOSES}),
        ("Carol is right to reject Bob's shortcut.", {"Bob": OPPOSES, "Carol": AGREES}),
        ("I'm against Bob's plan and for Carol's.", {"Bob": OPPOSES, "Carol": AGREES}),
        ("Hear, hear, Bob!", {"Bob": AGREES}),
        ("我赞成的是关羽。", {"关羽": AGREES}),
        ("张飞驳关羽驳得好。", {"关羽": OPPOSES, "张飞": AGREES}),
    ],
    "negation": [
        ("Bob, don't be naive.", {"Bob": OPPOSES}),
        ("此事非用关羽之计不可。", {"关羽": AGREES}),
        ("I don’t think Bob is right.", {"Bob": OPPOSES}),
        ("I don't disagree with Bob.", {"Bob": AGREES}),
        ("I couldn't agree with Bob more.", {"Bob": AGREES}),
        ("I neither agree nor disagree with Bob.", {}),
        ("我并非不同意关羽。", {"关羽": AGREES}),
        ("关羽的话不无道理。", {"关羽": AGREES}),
    ],
    "question": [
        ("Do you agree with Bob?", {}),
        ("How could anyone disagree with Bob?", {"Bob": AGREES}),
        ("关羽说得对吗", {}),
        ("该不该支持关羽", {}),
        ("Is Bob right? No.", {"Bob": OPPOSES}),
        ("还有比关羽的办法更稳妥的吗？", {"关羽": AGREES}),
        ("难道关羽说得不对吗？", {"关羽": AGREES}),
    ],
    "condition": [
        ("If Bob is right, we need a new database.", {}),
        ("I'd agree with Bob if we had time, but we don't.", {"Bob": OPPOSES}),
        ("要是粮草充足，我就同意关羽。", {}),
    ],
    "quotation": [
        ('The note reads "I agree with Bob".', {}),
        ("> Bob is wrong\n\nLet's read the logs.", {}),
        ("```\nBob is right\n```", {}),
        ("信上写着「关羽说得对」。", {}),
    ],
    "wrapped": [
        ('"I disagree with Bob because testing helps."', {"Bob": OPPOSES}),
        ('"Bob is right about the "fast" path.', {"Bob": AGREES}),
        ("“关羽说得对。”", {"关羽": AGREES}),
        ('"Bob is wrong," says the note, "as ever."', {}),
    ],
    "report": [
        ("Carol thinks Bob is wrong.", {}),
        ("Bob disagrees with me.", {}),
        ("The logs contradict Bob's theory.", {"Bob": OPPOSES}),
        ("Carol says Bob is wrong, but he is right.", {"Bob": AGREES}),
        ("Please note that I side with Bob.", {"Bob": AGREES}),
        ("有人说关羽说得对。", {}),
        ("有人说关羽是对的，我不这么认为。", {"关羽": OPPOSES}),
    ],
    "concession": [
        ("Bob has a point, but I disagree.", {"Bob": OPPOSES}),
        ("I appreciate Bob's point. However, the cost is too high.", {"Bob": OPPOSES}),
        ("I used to agree with Bob, but not any more.", {"Bob": OPPOSES}),
        ("关羽的方案虽然冒险，但我赞成。", {"关羽": AGREES}),
    ],
    "pronoun": [
        ("@Bob, thanks. I think you're wrong here.", {"Bob": OPPOSES}),
        ("Bob wants Friday. He's right.", {"Bob": AGREES}),
        ("@关羽你说得对。", {"关羽": AGREES}),
        ("Bob thinks we should wait. So do I.", {"Bob": AGREES}),
        ("关羽要攻，张飞要守。我赞成前者，反对后者。", {"关羽": AGREES, "张飞": OPPOSES}),
    ],
    "implied": [
        ("Bob wants more servers. They would only add cost and chaos.", {"Bob": OPPOSES}),
        ("Bob suggested a quiz. We could also add badges.", {"Bob": BUILDS}),
        ("Bob proposes a risky rewrite. I haven't decided.", {}),
    ],
    "reasons": [
        ("I agree with Bob, as rushing wastes money and risks disaster.", {"Bob": AGREES}),
        ("Bob is right, because rushing wastes money and risks disaster.", {"Bob": AGREES}),
        ("Bob is right. The figures are on page two. But no, he is wrong.", {"Bob": OPPOSES}),
    ],
    "ordinary": [
        ("Great, thanks Bob!", {}),
        ("Bob, this test fails because the fixture is missing.", {}),
        ("I merged Bob's branch and pushed the tag.", {}),
        ("I'll drop Bob's report at the front desk.", {}),
        ("I'm with Bob in the lobby.", {}),
        ("Bob, the storm has destroyed the harbour.", {}),
        ("@关羽 好的，我马上改。", {}),
    ],
    "name": [
        ("Bobby is right, and Carolina is wrong.", {}),
        ("The Algorithm is wrong.", {}),
        ("Will this work? I agree it might.", {}),
        ("Will is right.", {"Will": AGREES}),
        ("I can't judge what is right.", {}),
        ("I agree with the judge.", {"Dana": AGREES}),
        ("Dee is wrong.", {"Dana": OPPOSES}),
        ("bob's right", {"Bob": AGREES}),
        ("**ANN** is right.", {"Ann Lee": AGREES}),
        ("The AI teacher is wrong.", {"AI teacher": OPPOSES}),
        ("Alice is right.", {}),
        ("这张飞机票的日期不对。", {}),
        ("这个办法很高明，我同意。", {}),
    ],
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [pytest.param(*case, id=kind) for kind, cases in CASES.items() for case in cases],
)
def test_a_reply_shows_its_stances(text, expected):
    names = {persona.id: persona.name for persona in CAST}
    assert {names[found.target]: found.kind for found in stances(text, ALICE, CAST)} == expected


def test_a_stance_keeps_its_sentence_as_written():
    text = "Morning, all.\n\n**Bob’s** “ship first” plan is reckless. Let's talk at two."
    assert stances(text, ALICE, CAST) == [
        Stance(BOB.id, OPPOSES, "**Bob’s** “ship first” plan is reckless.")
    ]


@pytest.mark.parametrize(
    "text",
    [
        "I agree.",
        "I agree that we need more tests",
        "Agreed, good plan",
        '"I couldn\'t agree more with Sam."',
        "Thanks. That makes sense.",
        "Sounds good to me.",
        "我同意先做测试",
        "附议",
        "我不反对。",
    ],
)
def test_a_reply_assents_to_something_unnamed(text):
    assert assents(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "I don't agree.",
        "Do you agree?",
        "I would agree if we had time.",
        "I agree, but it won't ship by Friday.",
        "I agree about tests. The date is another matter, and I oppose it.",
        'The note says "I agree".',
        "The board agrees.",
        "Great! I pushed the branch.",
        "The parser supports tabs.",
        "It works now.",
        "I'll confirm the booking.",
        "我不同意先做测试",
        "大家同意吗？",
    ],
)
def test_a_reply_that_objects_asks_or_reports_does_not_assent(text):
    assert not assents(text)


def test_an_implied_stance_keeps_the_sentences_that_show_it():
    shown = "Bob proposes a curfew. It would only punish the innocent and cause chaos."
    assert stances(f"Morning. {shown} Who is next?", ALICE, CAST) == [
        Stance(BOB.id, OPPOSES, shown)
    ]


def test_a_long_sentence_is_clipped():
    [found] = stances("I agree with Bob, " + "and so on " * 50, ALICE, CAST)
    assert len(found.sentence) <= 300


def test_a_shared_first_name_stands_for_nobody():
    cast = [*CAST, Persona(id="other-ann", name="Ann Wu")]
    assert stances("Ann is right.", ALICE, cast) == []


def test_a_stance_is_found_at_the_end_of_a_huge_reply():
    [found] = stances("Some “filler here. " * 5_000 + "Bob is wrong.", ALICE, CAST)
    assert found.kind == OPPOSES


def test_the_model_labelled_tuning_set_stays_above_its_floor(tmp_path):
    """It also falls if the signs have changed since the weights were fitted."""
    sample = tmp_path / "sample.jsonl"
    sample.write_bytes(b"\n".join(bench.TUNING.read_bytes().splitlines()[::5]))
    for language, score in bench.score(sample).by_language.items():
        assert score.accuracy >= 0.95, (language, score.misses)


def test_fitting_weighs_the_signs_that_tell_labels_apart():
    known = [fit.Example(["always", "word hooray"], 1, 1), fit.Example(["always"], 0, 1)] * 3
    agreement, disagreement, _ = fit.fitted(known)["word hooray"]
    assert agreement > max(0, disagreement)


PIECES = """I you he agree disagree with not but if and is 's right wrong plan said thinks as unlike
    what the neither nor , . ? " ` > @ 我 不 同意 的 说得 对 吗 但 如果 看法 比 把 和""".split()  # noqa: SIM905
WORDS = st.sampled_from([*PIECES, *NAMES, "\n"]) | st.text(max_size=3)


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(st.lists(WORDS, max_size=25), st.sampled_from([" ", ""]), st.sampled_from(CAST))
def test_any_reply_gives_one_stance_at_most_for_each_other_agent(words, space, speaker):
    found = stances(space.join(words), speaker, CAST)
    targets = [stance.target for stance in found]
    assert len(targets) == len(set(targets))
    assert set(targets) <= {persona.id for persona in CAST} - {speaker.id}
    assert found == stances(space.join(words), speaker, CAST)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("@Bob: hello", ["Bob"]),
        ("@all, hello", [persona.name for persona in CAST]),
        ("@关羽，你好", ["关羽"]),
        ("@关羽你怎么看", ["关羽"]),
        ("x@bob.com", []),
    ],
)
def test_a_mention_ends_where_its_name_does(text, names):
    assert [persona.name for persona in addressing.mentioned(text, CAST)] == names
