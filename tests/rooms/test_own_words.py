import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom.rooms.own_words import OwnWords


def kept(*pieces):
    words = OwnWords(["Ann"], ["Ann", "Bob", "关羽"], ["Host"])
    return ("".join(map(words.feed, pieces)) + words.finish()).strip()


@pytest.mark.parametrize(
    ("reply", "own"),
    [
        ("Ann: Yes.", "Yes."),
        ("**Ann (Analyst):** *Yes*.", "*Yes*."),
        ("**Ann**: **Yes**.", "**Yes**."),
        ("[2030-01-01 12:00 UTC] ann: Yes.", "Yes."),
        ("Yes.\n关羽：不。\nAnn: Well.", "Yes."),
        ("Bob: Is it?\nAnn: It is.\nBob: Oh.", "It is."),
        ("Bob: I am Bob.", ""),
        ("Host: Why?\nAnn: The Moon.", "The Moon."),
        ("Host: it is the Moon.\nMostly.\nBob: Yes.", "it is the Moon.\nMostly."),
        ("Use these:\n\nPort: 5432\nHost: db.example.com", None),
        ("**So far:**\n\n**Bob:** ship.\n**Ann:** wait.\n\nI would wait.", None),
        ("Steps:\n- Mix\n- Bake\nBob: Good.", "Steps:\n- Mix\n- Bake"),
        ("Ann thinks Bob: the builder", None),
        ("Annual plan: go", None),
        ("Tasks\n- Bob: tests\n* Bob: docs", None),
        ("```yaml\nBob: 1\n```\nDone.", None),
        ("# Title\n\n    indented\n**Bob", None),
    ],
)
def test_labels_and_other_speakers_are_left_out_however_the_reply_arrives(reply, own):
    assert kept(reply) == kept(*reply) == (reply if own is None else own)


def test_ordinary_words_are_not_held_back():
    assert OwnWords(["Ann"], ["Bob"]).feed("The") == "The"


PIECES = ["Ann", "Bob", "Host", ":", "**", " ", "\n", "x", "```", "(", ")", "["]


@given(st.lists(st.sampled_from(PIECES)))
def test_the_result_does_not_depend_on_the_chunks(pieces):
    assert kept(*pieces) == kept("".join(pieces))
