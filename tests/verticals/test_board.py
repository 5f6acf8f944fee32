from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from greenroom.core import actions as do
from greenroom.core.boards import Board
from greenroom.verticals.canvas.board import box_of, clipped, overlaps, placed, shared

WORDS = st.builds(
    lambda word, times: word * times,
    st.sampled_from(["Hi", "light and water ", "光合作用，", r"v=\frac{s}{t} ", "a line\n"]),
    st.sampled_from([1, 3, 20, 150]),
)
DRAWINGS = st.one_of(
    st.builds(lambda text: do.DrawText(content=text), WORDS),
    st.builds(lambda text: do.DrawLatex(latex=text[:300]), WORDS),
    st.builds(lambda text: do.DrawCode(code=text), WORDS),
    st.builds(lambda text, n: do.DrawTable(data=[[text[:90]] * n] * n), WORDS, st.integers(1, 9)),
    st.builds(lambda: do.DrawShape(shape="circle")),
    st.builds(lambda: do.DrawChart(chart_type="pie", data={"labels": ["a"], "series": [[1]]})),
)


@settings(max_examples=40)
@given(st.lists(DRAWINGS, max_size=10))
def test_drawings_stay_on_the_board_and_apart(drawings):
    script, board = placed(drawings), Board()
    assert [each.id for each in script if each.type != "wb_clear"] == [d.id for d in drawings]
    assert placed(script) == script
    for action in script:
        board = board.after(action)
        assert clipped(board) == []
        assert all(
            min(shared(box_of(a), box_of(b))) < 0 for a, b in combinations(board.drawings, 2)
        )


def test_a_given_box_is_kept_and_its_flaws_are_found():
    def shape(name, x):
        return do.DrawShape(element_id=name, shape="rectangle", x=x, y=0, width=100, height=100)

    given = [shape("a", 0), shape("b", 70), shape("c", 141), shape("d", 950)]
    board = Board().after(*placed(given))
    assert board.drawings == given
    assert list(overlaps(board)) == [("b", "a", 0.3)]
    assert clipped(board) == ["d"]


def test_lines_of_code_keep_their_ids():
    def edit(operation, content=None, **lines):
        return do.EditCode(element_id="c", operation=operation, content=content, **lines)

    board = Board().after(
        do.DrawCode(element_id="c", code="a\nb\nc"),
        edit("insert_after", "x\ny", line_id="L1"),
        edit("delete_lines", line_ids=["L5", "L3"]),
        edit("replace_lines", "B\nC", line_ids=["L2"]),
        edit("insert_before", "top", line_id="L1"),
        edit("delete_lines", line_id="L99"),
    )
    lines = [("L7", "top"), ("L1", "a"), ("L4", "x"), ("L2", "B"), ("L6", "C")]
    assert board.find("c").lines == lines
