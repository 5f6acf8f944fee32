"""Building forms, changing one that has answers, and asking about those."""

from collections.abc import Callable

from greenroom.cli.evaluation.task import Outcome, Task, labelled, says
from greenroom.core.wire import Json

MEALS = [{"id": label.lower(), "label": label} for label in ("Beef", "Fish", "Vegan")]
DINNER: Json = {
    "title": "Friday's dinner",
    "fields": [
        {"id": "name", "type": "text", "label": "Name", "required": True},
        {"id": "email", "type": "email", "label": "Email"},
        {"id": "phone", "type": "phone", "label": "Phone"},
        {"id": "meal", "type": "choice", "label": "Meal", "options": MEALS},
        {"id": "allergies", "type": "text", "label": "Allergies"},
    ],
}
EATERS = [
    *[("vegan", "peanuts"), ("fish", None), ("vegan", None), ("beef", "shellfish")],
    *[("vegan", "peanuts"), ("fish", None), ("vegan", None)],
]
ANSWERS = [
    {"name": f"Guest {letter}", "phone": "555 0100", "meal": meal, "allergies": allergies}
    for letter, (meal, allergies) in zip("ABCDEFG", EATERS, strict=True)
]


def _asks(pattern: str, *types: str) -> Callable[[Outcome], list[Json]]:
    return lambda outcome: labelled(outcome.document["fields"], pattern, *types)


def _question(outcome: Outcome, question_id: str) -> Json:
    return next((each for each in outcome.document["fields"] if each["id"] == question_id), {})


def _kept(outcome: Outcome, but: str) -> bool:
    others = (each for each in outcome.before["fields"] if each["id"] != but)
    return all(_question(outcome, each["id"]) == each for each in others)


def _new(name: str, brief: str, checks: dict[str, Callable[[Outcome], object]]) -> Task:
    words, command = f"Make a form: {brief}", f"/form {brief}"
    return Task(name=f"form.{name}", words=words, command=command, checks=checks)


def _on_dinner(
    name: str, words: str, checks: dict[str, Callable[[Outcome], object]], *, edits: str | None
) -> Task:
    """`edits` is the id of the question that may change, if it is an edit at all."""
    return Task(
        name=f"form.{name}",
        words=words,
        command="" if edits is None else f"/edit {words}",
        checks=checks | {"the other questions as they were": lambda o: _kept(o, edits or "")},
        start=DINNER,
        rows={"answers": ANSWERS},
    )


def _offers(outcome: Outcome, *labels: str) -> bool:
    choices = (each["options"] for each in outcome.document["fields"] if each["type"] == "choice")
    return any(all(says(options, label) for label in labels) for options in choices)


TASKS = (
    _new(
        "dinner",
        "sign-up for Friday's dinner, ask about allergies",
        {"a name": _asks("name"), "a question on allergies": _asks("allerg")},
    ),
    _new(
        "rating",
        "workshop feedback, with a rating from 1 to 5 and room for comments",
        {"a rating": _asks("", "rating"), "a text": _asks("", "text", "longtext")},
    ),
    _new(
        "choices",
        "T-shirt order; pick one size from small, medium and large",
        {"the three sizes as one choice": lambda o: _offers(o, "small", "medium", "large")},
    ),
    _new(
        "types",
        "room booking with an email address, the date, and the number of people",
        {
            "an email": _asks("", "email"),
            "a date": _asks("", "date", "datetime"),
            "a number": _asks("", "integer", "number"),
        },
    ),
    _new(
        "condition",
        "ask if they come by car, and only if they do, for the number plate",
        {"a plate, on a condition": lambda o: any(each["showIf"] for each in _asks("plate")(o))},
    ),
    _new(
        "chinese",
        "周末郊游报名表，要问姓名和手机号",
        {"a name, in Chinese": _asks("名"), "a phone, in Chinese": _asks("手机|电话")},
    ),
    _on_dinner(
        "restyle",
        "make it look like a wedding invitation",
        {"a new look": lambda o: o.renderer or o.document["look"]["style"] == "invitation"},
        edits="",
    ),
    _on_dinner(
        "rename",
        "rename Name to Full name",
        {"its answers, under the new name": lambda o: o.rows["answers"][0].get("Full name")},
        edits="name",
    ),
    _on_dinner(
        "drop",
        "drop the phone question",
        {"its answers, archived": lambda o: o.rows["answers"][0].get("Phone (archived)")},
        edits="phone",
    ),
    _on_dinner(
        "add",
        "also ask whether they need a parking space",
        {"one question on parking": lambda o: len(_asks("park")(o)) == 1},
        edits="",
    ),
    _on_dinner(
        "require",
        "nobody should be able to skip the email",
        {"a required email": lambda o: _question(o, "email").get("required")},
        edits="email",
    ),
    _on_dinner(
        "option",
        "offer chicken as a meal too",
        {
            "chicken": lambda o: _offers(o, "chicken"),
            "the other meals": lambda o: all(m in _question(o, "meal")["options"] for m in MEALS),
        },
        edits="meal",
    ),
    _on_dinner(
        "count",
        "How many people chose the vegan meal?",
        {"four": lambda o: says(o.reply, r"\b(4|four)\b")},
        edits=None,
    ),
    _on_dinner(
        "summary",
        "summarise the allergies",
        {"both allergies": lambda o: says(o.reply, "peanut") and says(o.reply, "shellfish")},
        edits=None,
    ),
    Task(
        name="form.renderer",
        words="Write this form its own HTML page, which asks one question at a time.",
        checks={
            "a page that reads the document": lambda o: "agentaily-doc" in o.renderer,
            "and sends answers": lambda o: "greenroom.data" in o.renderer,
        },
        start=DINNER,
    ),
)
