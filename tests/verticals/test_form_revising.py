import pytest

from greenroom.core.errors import Conflict, Invalid
from greenroom.studio.documents import parse
from tests.verticals.fakes import Scripted
from tests.verticals.forms import APPS, BOOKS, DINNER, FORMS, options

FORM, APP = parse(FORMS, DINNER), parse(APPS, BOOKS)
CHINESE = parse(
    FORMS,
    {
        "language": "zh",
        "fields": [
            {"id": "name", "type": "text", "label": "姓名"},
            {"id": "phone", "type": "phone", "label": "您的电话号码是多少？"},
        ],
    },
)


async def revised(instruction, document=FORM, part=None, llm=None):
    vertical = APPS if document is APP else FORMS
    return (await vertical.revise(document, part, instruction, llm or Scripted(small=True)))(
        document
    )


def differences(before, after):
    """By id, the keys of each question that changed; `None` if it is gone."""
    new = {each.id: each.json_value() for each in after.fields}
    return {
        each.id: new.get(each.id)
        and {key: value for key, value in new[each.id].items() if value != each.json_value()[key]}
        for each in before.fields
        if new.get(each.id) != each.json_value()
    }


@pytest.mark.parametrize(
    ("document", "instruction", "expected"),
    [
        (FORM, "rename Name to Full name", {"name": {"label": "Full name"}}),
        (FORM, "Rename time to arrive to “When to come”.", {"time": {"label": "When to come"}}),
        (FORM, "drop the phone question", {"phone": None}),
        (FORM, "remove email from the form", {"email": None}),
        (FORM, "remove the phone and email questions", {"phone": None, "email": None}),
        (FORM, "delete question 5", {"drives": None, "time": {"showIf": None}}),
        (FORM, "Could you make email required?", {"email": {"required": True}}),
        (FORM, "make all questions optional", {"name": {"required": False}}),
        (FORM, "make phone a long answer", {"phone": {"type": "longtext"}}),
        (FORM, "remove Fish from Meal", {"meal": {"options": options("Tofu")}}),
        (
            FORM,
            "rename Fish to Cod",
            {"meal": {"options": [{"id": "fish", "label": "Cod"}, *options("Tofu")]}},
        ),
        (
            FORM,
            "rename email to Mail and make it required, then drop the phone question",
            {"email": {"label": "Mail", "required": True}, "phone": None},
        ),
        (
            FORM,
            "only ask the time if the meal is fish",
            {"time": {"showIf": {"field": "meal", "op": "eq", "value": "fish"}}},
        ),
        (CHINESE, "把姓名改成全名，删除电话问题", {"name": {"label": "全名"}, "phone": None}),
        (CHINESE, "请把第二题设为必填", {"phone": {"required": True}}),
    ],
)
async def test_plain_instructions_touch_only_what_they_name(document, instruction, expected):
    llm = Scripted()
    assert differences(document, await revised(instruction, document, llm=llm)) == expected
    assert llm.prompts == []
    assert FORMS.is_instruction(document, instruction)


@pytest.mark.parametrize(
    ("vertical", "document", "text"),
    [
        (FORMS, FORM, "should we drop the phone question?"),
        (FORMS, FORM, "drop the phone question?"),
        (FORMS, FORM, "drop it"),
        (FORMS, FORM, "add me to the list"),
        (FORMS, FORM, "ask Bob what he thinks"),
        (FORMS, FORM, "make it quick"),
        (FORMS, FORM, "make it a light dinner"),
        (FORMS, FORM, "change the time to 8pm"),
        (FORMS, FORM, "summarise the allergies"),
        (FORMS, FORM, "I have a question about parking"),
        (FORMS, CHINESE, "问题是没人填"),
        (FORMS, CHINESE, "看起来不错"),
        (FORMS, CHINESE, "电话是必填"),
        (APPS, APP, "add Dune to books"),
        (APPS, APP, "add a book"),
    ],
)
def test_talk_is_not_taken_for_an_instruction(vertical, document, text):
    assert not vertical.is_instruction(document, text)


@pytest.mark.parametrize("small", [True, False])
@pytest.mark.parametrize("words", ["make it look like a wedding invitation", "改成婚礼请柬风格"])
async def test_words_pick_a_look(words, small):
    form = await revised(words, part="name", llm=Scripted(small=small))
    assert (form.look.style, form.look.emoji, form.fields) == ("invitation", "💍", FORM.fields)
    assert FORMS.is_instruction(FORM, words)
    assert (await revised("make it blue", form)).look.json_value() == form.look.json_value() | {
        "accent": "#2563eb"
    }


async def test_a_new_question_is_written_by_the_model_and_placed_by_code():
    llm = Scripted(small=True, OneQuestion={"question": "Do you need parking?"})
    form = await revised("add a question about parking after Email, and make it required", llm=llm)
    new = form.fields.pop(2)
    assert (new.label, new.type, new.required) == ("Do you need parking?", "choice", True)
    assert form == FORM
    moved = await revised("move it to the top", part="meal")
    assert [each.id for each in moved.fields[:2]] == ["meal", "name"]


async def test_options_are_added_and_a_small_model_rewords_only_the_selected_line():
    meal = (await revised("add beef and fish to Meal")).fields[3]
    assert [option.label for option in meal.options] == ["Fish", "Tofu", "Beef"]
    assert differences(FORM, await revised("add a question about dessert options")) == {}
    llm = Scripted(small=True, Rewording={"new_question": "Phone"})
    form = await revised("make it simpler", part="phone", llm=llm)
    assert (differences(FORM, form), form.look) == ({"phone": {"label": "Phone"}}, FORM.look)


async def test_a_capable_model_rewrites_by_number_and_code_keeps_the_ids():
    written = [{"label": "Poisson", "was": "Fish"}, {"label": "Bœuf", "was": ""}]
    meal = {"number": "4", "after": "keep", "label": "Plat", "type": "choice", "options": written}
    meal |= {"required": False, "help": "", "onlyIf": "keep", "answerIs": ""}
    rest = dict.fromkeys(["title", "description", "button", "thanks", "emoji"], "keep")
    llm = Scripted(FormChanges={"write": [meal], "remove": ["3"]} | rest)
    change = await FORMS.revise(FORM, None, "the menu should be French, and no calls", llm)

    form = change(FORM)
    assert set(differences(FORM, form)) == {"meal", "phone"}
    fish, beef = form.fields[2].options
    assert (form.title, fish.id, fish.label) == (FORM.title, "fish", "Poisson")
    assert beef.id != "tofu"
    with pytest.raises(Conflict):
        change(await revised("rename Meal to Dish"))


@pytest.mark.parametrize(
    ("instruction", "code"),
    [
        ("make name required", "no_change"),
        ("drop the shoe size question", "unclear_edit"),
        ("remove the other phone question", "unclear_edit"),
        ("move the time to the top", "invalid_edit"),
    ],
)
async def test_what_cannot_be_done_is_said(instruction, code):
    with pytest.raises(Invalid) as refused:
        await revised(instruction)
    assert refused.value.problem.code == code


async def test_an_app_gains_and_loses_fields_and_tables():
    assert APPS.is_instruction(APP, "add a rating to books")
    books, votes = (
        await revised("add a rating to books; rename Title to Book title", APP)
    ).entities
    title, rating = books.fields
    assert (title.id, title.name, votes) == ("title", "Book title", APP.entities[1])
    assert (rating.name, rating.type, rating.min, rating.max) == ("Rating", "integer", 1, 5)
    assert (await revised("add comments", APP)).entities[2].fields[1].to == "books"
    assert (await revised("remove votes", APP)).entities == APP.entities[:1]
    assert (await revised("drop the books table", APP)).entities == []
