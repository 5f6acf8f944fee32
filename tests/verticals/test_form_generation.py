import pytest

from greenroom.core.errors import Invalid
from greenroom.studio.data.model import DataModel
from greenroom.studio.documents import parse
from greenroom.studio.vertical import Brief
from tests.verticals.fakes import Scripted
from tests.verticals.forms import APPS, BOOKS, DINNER, FORMS, Erratic

INSTRUCTIONS = (
    "add two questions about parking and dessert",
    "add a genre field",
    "add a table of authors",
    "give Meal better options",
    "make the title catchier",
    "make it look grand",
)


def question(label, kind="text", options=(), only_if="", answer_is="", section=""):
    rest = {"onlyIf": only_if, "answerIs": answer_is, "section": section, "help": ""}
    return {"label": label, "type": kind, "options": list(options), "required": False} | rest


def assert_valid(vertical, document):
    assert parse(vertical, document.json_value()) == document
    DataModel.model_validate(vertical.data_schema(document))


@pytest.mark.parametrize("small", [True, False])
@pytest.mark.parametrize(
    ("vertical", "start"), [(FORMS, DINNER), (APPS, BOOKS)], ids=["form", "app"]
)
async def test_any_schema_valid_reply_gives_a_valid_document(vertical, start, small):
    changed = 0
    for seed in range(18):
        llm, parts = Erratic(seed, small=small), [None, 1, 4][seed % 3]
        brief = Brief(text="books with votes, ask about allergies and pets", parts=parts)
        document = await vertical.outline(brief, llm)
        assert_valid(vertical, document)
        assert len(vertical.parts(document)) == (parts or len(vertical.parts(document))) > 0
        document = parse(vertical, start)
        try:
            change = await vertical.revise(document, None, INSTRUCTIONS[seed % 6], llm)
            assert_valid(vertical, change(document))
            changed += 1
        except Invalid as refusal:
            if refusal.problem.code not in ("no_change", "unclear_edit"):
                raise
    assert changed > 9


async def test_conditions_and_sections_are_named_in_words_and_tied_by_id():
    questions = [
        question("Coming?", "choice", ["Yes", "No"], section="You"),
        question("Guests", "integer", only_if="coming", answer_is="yes", section="You"),
        question("Their names", only_if="Guests", answer_is="> 0", section="Party"),
        question("Song", only_if="Nothing asked", answer_is="yes", section="Party"),
    ]
    llm = Scripted(FormPlan={"questions": questions, "language": "French"})
    form = await FORMS.outline(Brief(text="une fête", source="Le 3 mars, chez Zoé."), llm)
    coming, guests, names, song = form.questions
    assert [each.label for each in form.fields if each.type == "section"] == ["You", "Party"]
    assert (guests.show_if.field, guests.show_if.value) == (coming.id, coming.options[0].id)
    assert names.show_if.json_value() == {"field": guests.id, "op": "gt", "value": 0}
    assert (song.show_if, form.language) == (None, "fr")
    assert "chez Zoé" in llm.texts[0]


async def test_code_types_a_small_models_questions_and_asks_what_it_forgot():
    labels = ["Email", "email?", "Will you bring a guest?", "If yes, who?"]
    llm = Scripted(small=True, FormPlan={"questions": labels})
    form = await FORMS.outline(Brief(text="sign-up for a dinner, ask about allergies"), llm)
    assert [(each.label, each.type, bool(each.show_if)) for each in form.fields] == [
        ("Name", "text", False),
        ("Email", "email", False),
        ("Will you bring a guest?", "choice", False),
        ("If yes, who?", "longtext", True),
        ("Allergies", "text", False),
    ]


async def test_a_list_in_brackets_gives_options_unless_it_is_open_ended():
    labels = [
        "Name",
        "Do you have any allergies (nuts, gluten, etc.)?",
        "Do you want any sides (rice, salad)?",
        "Preferred way to hear from us (email, phone)",
    ]
    llm = Scripted(small=True, FormPlan={"questions": labels})
    form = await FORMS.outline(Brief(text="sign-up for a dinner"), llm)
    assert [(each.type, len(each.options)) for each in form.fields[1:]] == [
        ("text", 0),
        ("multichoice", 2),
        ("choice", 2),
    ]


@pytest.mark.parametrize("small", [True, False])
async def test_an_app_with_votes_lets_people_keep_their_own_rows(small):
    app = await APPS.outline(Brief(text="带投票的共享书单"), Scripted(small=small, items=1))
    books, votes = app.entities
    assert (app.language, votes.name, votes.once) == ("zh", "投票", True)
    assert [(field.type, field.to) for field in votes.fields] == [("ref", books.id)]
    assert list(books.access.json_value().values()) == ["anyone", "anyone", "creator", "creator"]
    assert APPS.check(app) == []
