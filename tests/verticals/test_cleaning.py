"""Cleaning takes a model's litter and leaves what it meant."""

import pytest

from greenroom.verticals.canvas.cleaning import clean_heading, clean_notes, clean_points
from greenroom.verticals.canvas.markup import to_plain, to_runs
from greenroom.verticals.lesson.grading import grade_choice
from greenroom.verticals.lesson.keys import with_resolved_key
from greenroom.verticals.lesson.quiz import Option, Question
from greenroom.verticals.lesson.widgets.drafts import read_widget
from greenroom.verticals.lesson.writing.questions import Choice, read_questions
from greenroom.verticals.lesson.writing.wording import curtailed, say


def read(right, *wrong, question="Which?", explanation=""):
    wrote = Choice(
        question=question, right_answer=right, wrong_answers=wrong, explanation=explanation
    )
    return read_questions([wrote], "en")[0]


def texts(question):
    """The key, and then the other options in order."""
    options = sorted(question.options, key=lambda it: (it.id not in question.answer, it.text))
    return [option.text for option in options]


@pytest.mark.parametrize(
    "options",
    [
        ["3、4、5", "1、2、3", "2、3、4"],
        ["C、H、O", "C、H、O、N", "N、P"],
        ["A、B", "B、C", "C、D"],
        ["- 5", "- 3", "- x"],
        ["- 5", "5"],
        ["2**3", "2 ** 4", "2*3", "23", "x**2 + y**2"],
        ["**", "*", ",", "^"],
        ["E. coli", "B. subtilis", "S. aureus"],
        ["Aa", "AA", "aa"],
        ["Aabb", "AABB", "AaBb", "aabb"],
        ["Co", "CO"],
        ["5 mW", "5 MW"],
        [r"$\Delta$", r"$\delta$"],
        ["0.333...", "0.333"],
        ['"5"', "5"],
    ],
)
def test_options_that_are_right_as_written_stay_so(options):
    assert texts(read(*options)) == [options[0], *sorted(options[1:])]


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        (["B) Sun", "A) Moon", "C) Wind"], ["Sun", "Moon", "Wind"]),
        (["Sun", "(a) Moon", "(b) Wind"], ["Sun", "Moon", "Wind"]),
        (["A、C、H、O", "B、N、P"], ["C、H、O", "N、P"]),
        (["A. 3、4、5", "B. - 5"], ["3、4、5", "- 5"]),
        (["Oxygen", "oxygen.", "OXYGEN", "Iron."], ["Oxygen", "Iron"]),
        (["In the Sun", "in the sun", "海洋。", "海洋"], ["In the Sun", "海洋"]),
    ],
)
def test_options_lose_their_labels_and_repeats(written, kept):
    assert texts(read(*written)) == kept


@pytest.mark.parametrize(
    "text",
    ["3、4、5 是勾股数", "- 5 is less", "Step 1: add", "2**3**2", "a**2 + b**2", "aa is recessive"],
)
def test_questions_explanations_and_speech_keep_every_word(text):
    question = read("Yes", "No", question=text, explanation=text)
    assert question.question == question.explanation == say(text)[0].text == text
    assert clean_notes(text) == clean_heading(text) == to_plain(text) == text


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        (["1. The **Moon**", "2. 3、4、5"], ["The **Moon**", "3、4、5"]),
        (["- Cold\n- - 5", ""], ["Cold", "- 5"]),
        (["Two kinds", "1) Spring\n2) Neap"], ["Two kinds", "Spring", "Neap"]),
        (["**Step 1: Rise**", "**Step 2: Fall**"], ["Rise", "Fall"]),
        (["1、涨潮", "2、落潮"], ["涨潮", "落潮"]),
        (["3、4、5", "5、12、13"], ["3、4、5", "5、12、13"]),
        (["- 5 is cold", "Ice"], ["- 5 is cold", "Ice"]),
    ],
)
def test_points_lose_only_the_labels_that_they_share(written, kept):
    assert clean_points(written) == kept


def test_numbers_do_not_give_away_an_order():
    widget = read_widget("ordering", {"steps_in_order": ["1. Rise", "2. Turn", "3. Fall"]})
    assert widget.items == ["Rise", "Turn", "Fall"]


@pytest.mark.parametrize(
    ("markup", "bold"),
    [("这是**重点**内容", "重点"), ("CO**2** rises", "2"), ("**Try 2**3** now", "Try 2**3")],
)
def test_bold_is_told_from_a_power(markup, bold):
    assert [run.text for run in to_runs(markup) if run.bold] == [bold]


@pytest.mark.parametrize(
    ("key", "status"), [(["a"], "correct"), (["z"], "ungraded"), (["a", "z"], "ungraded")]
)
def test_a_key_that_names_no_option_grades_nobody(key, status):
    options = [Option(id=name, text=name) for name in "ab"]
    question = Question(type="multiple", question="Which?", options=options, answer=key)
    assert grade_choice(question, ["a"]).status == status


def test_a_lettered_key_keeps_the_case_of_its_text():
    options = [Option(id=text + "-id", text=text) for text in ("AA", "Aa", "aa")]
    question = Question(question="Which?", options=options, answer=["C. aa"])
    assert with_resolved_key(question).answer == ["aa-id"]


def test_a_definition_does_not_name_its_match():
    terms = {"medium": "A medium is what carries sound", "pitch": "Pitchers throw"}
    wrote = [{"term": term, "short_definition": said} for term, said in terms.items()]
    backs = [pair.back for pair in read_widget("matching", {"terms": wrote}).pairs]
    assert backs == ["what carries sound", "Pitchers throw"]


def test_a_small_model_neither_rambles_nor_recites_its_prompt():
    assert curtailed("Air moves. Ears hear. Dogs bark.") == "Air moves. Ears hear."
    assert curtailed("I am a good teacher. I am here to help.") == ""
    assert curtailed("A student asks: what is pitch?") == ""
