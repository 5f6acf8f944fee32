import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom.rooms.reply_reader import ReplyReader
from tests.support.scripts import do, script

OPEN = do("wb_open")
OPEN_JSON = json.dumps(OPEN)


def read(reply, size, expected):
    reader, told = ReplyReader(expected=expected), []
    chunks = [reply[at : at + size] for at in range(0, len(reply), size)]
    for piece in [p for chunk in chunks for p in reader.feed(chunk)] + reader.finish():
        if isinstance(piece, str) and told and isinstance(told[-1], str):
            told[-1] += piece
        else:
            told.append(piece)
    return told


def words(told):
    return [each.strip() if isinstance(each, str) else each for each in told if each != "\n"]


def text(source):
    return f'{{"type":"text","content":"{source}"}}'


@pytest.mark.parametrize("size", [1, 3, 10_000])
@pytest.mark.parametrize(
    ("reply", "told"),
    [
        (script("One.", "Two.", OPEN, "三。", "四。"), ["One. Two.", OPEN, "三。四。"]),
        (f"```json\n{script('Hi', OPEN)}\n```", ["Hi", OPEN]),
        (f"```json\n{script(OPEN)}\n```\nThat is all.", [OPEN, "That is all."]),
        (
            "[" + text(r"So $\frac{a}{b} \to \theta$.\nNext") + "]",
            ["So $\\frac{a}{b} \\to \\theta$.\nNext"],
        ),
        (
            r'[{"type":"action","name":"wb_draw_latex","params":{"latex":"\beta \neq \sqrt{2}"}}]',
            [do("wb_draw_latex", latex=r"\beta \neq \sqrt{2}")],
        ),
        (script("It costs $5, a \\ and a 🌊.", OPEN), ["It costs $5, a \\ and a 🌊.", OPEN]),
        (f'[{OPEN_JSON},{{"type":"text","content":"Cut o', [OPEN, "Cut o"]),
        (f'[{text("Kept")},{{"type":"action","name":"wb_dr', ["Kept"]),
        (f'[{{"type":"action","name":oops}},{text("Still here")}]', ["Still here"]),
        (f'[{text("A")},null,{{"type":"dance"}},{OPEN_JSON}]', ["A", OPEN]),
        (f'[{{"type":"dance"}},{OPEN_JSON}]', [OPEN]),
        (f"[{OPEN_JSON[:-1]},{text('After')}]", [OPEN, "After"]),
        ("[" + text('He said "hi", and "bye".') + "]", ['He said "hi", and "bye".']),
        (
            '[{"content":"Late","type":"text"},{"name":"x","type":"action"}]',
            ["Late", {"name": "x", "type": "action"}],
        ),
        (f'[{{"type":"text","content":"Hi","id":1}},{OPEN_JSON}]', ["Hi", OPEN]),
        (f"{text('Bare')}\n{OPEN_JSON}", ["Bare", OPEN]),
    ],
)
def test_a_script_is_read_however_it_arrives(reply, told, size):
    assert words(read(reply, size, expected=False)) == told


@pytest.mark.parametrize("expected", [False, True])
@pytest.mark.parametrize("size", [1, 10_000])
@pytest.mark.parametrize(
    "reply",
    [
        "[laughs] Good one.",
        "[1, 2, 3] is a list",
        "[",
        '[{"name": "Ada"}] is your JSON',
        '```json\n[{"type": "text", "text": "another API"}]\n```',
        "```python\nx = [{}]\n```",
        '{"unfinished": ',
    ],
)
def test_anything_else_is_speech(reply, size, expected):
    assert read(reply, size, expected) == [reply]


def test_a_script_follows_prose_only_where_one_is_expected():
    reply = f"Like this: {script(OPEN)}"
    assert read(reply, 2, expected=False) == [reply]
    assert read(reply, 2, expected=True) == ["Like this: ", OPEN]
    assert read(f'{{"a": 1}} and {script(OPEN)}', 999, expected=True) == ['{"a": 1} and ', OPEN]
    assert read("[]", 1, expected=True) == []


def test_words_come_out_as_they_are_written():
    reader = ReplyReader(expected=True)
    assert reader.feed('[{"type":"text","content":"Light ') == ["Light "]
    assert reader.feed("becomes") == ["becomes"]
    assert ReplyReader(expected=True).feed("[laughs] Good") == ["[laughs] Good"]


@given(st.text('ab "\\${}[],:`\n光🌊', min_size=1), st.integers(1, 9))
def test_valid_text_is_never_altered(content, size):
    assert read(script(OPEN, content, OPEN), size, expected=True) == [OPEN, content, OPEN]


@given(
    st.lists(st.sampled_from([*'[]{}",:\\$` u', text("x"), text("")[:-2], OPEN_JSON])),
    st.integers(1, 9),
)
def test_no_reply_breaks_the_reader(parts, size):
    assert all(isinstance(each, str | dict) for each in read("".join(parts), size, expected=True))
