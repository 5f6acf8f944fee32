"""A realistic lesson, written out so that tests need no model to make one."""

from greenroom.rooms.default_cast import default_cast
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.vertical import Lessons

EQUATION = r"6CO_2 + 6H_2O \rightarrow C_6H_{12}O_6 + 6O_2"


def _say(text, agent=None):
    return {"type": "speech", "text": text, "agentId": agent}


def _at(kind, element):
    return {"type": kind, "elementId": element}


def _draw(kind, box, **params):
    place = dict(zip(("x", "y", "width", "height"), box, strict=True))
    return {"type": f"wb_draw_{kind}", **place, **params}


def _items(**texts):
    return [{"heading": heading, "text": text} for heading, text in texts.items()]


def _options(**texts):
    return [{"id": name, "text": text} for name, text in texts.items()]


def _opening():
    content = {"title": "Photosynthesis", "subtitle": "How plants make food", "emoji": "🌿"}
    return {
        "id": "s1",
        "type": "slide",
        "title": "Photosynthesis",
        "keyPoints": ["Plants make their own food", "Light supplies the energy"],
        "slide": {"id": "s1", "layout": "title", "content": content},
        "actions": [
            _say("Welcome! An oak weighs ten tonnes. Where did all that wood come from?"),
            _at("spotlight", "subtitle-1"),
            _say("Mostly from the air. Today we find out how."),
        ],
    }


def _ingredients():
    items = _items(
        Light="Chlorophyll in the leaf absorbs it",
        Water="Roots draw it up from the soil",
        Air="Carbon dioxide enters through tiny pores",
    )
    content = {"title": "What a leaf needs", "items": items}
    return {
        "id": "s2",
        "type": "slide",
        "title": "What a leaf needs",
        "keyPoints": ["Light", "Water", "Carbon dioxide"],
        "slide": {"id": "s2", "layout": "cards", "content": content},
        "actions": [
            _at("spotlight", "detail-1"),
            _say("First, light. Chlorophyll catches its energy."),
            _at("laser", "heading-2"),
            _say("Water rises from the roots, and carbon dioxide drifts in from the air."),
            _say("So plants do not eat soil?", "default-3"),
            _say("They don't. Soil gives them only water and a pinch of minerals."),
        ],
    }


def _equation():
    points = ["**Glucose** stores the energy", "**Oxygen** is released"]
    content = {"title": "The equation", "latex": EQUATION, "points": points}
    rows = [["Atom", "In", "Out"], ["Carbon", "6", "6"], ["Oxygen", "18", "18"]]
    return {
        "id": "s3",
        "type": "slide",
        "title": "The equation",
        "keyPoints": ["Glucose stores the energy", "Oxygen is released", "Atoms are conserved"],
        "slide": {"id": "s3", "layout": "formula", "content": content},
        "actions": [
            _at("spotlight", "figure-1"),
            _say("This one line sums it all up. Let's count its atoms."),
            {"type": "wb_open"},
            _draw("text", (60, 40, 880, 60), content="No atom is lost", fontSize=32),
            _draw("latex", (60, 120, 880, 90), latex=EQUATION),
            _draw("table", (60, 240, 520, 200), data=rows),
            _say("Every atom that goes in comes out again."),
            {"type": "wb_close"},
            {"type": "discussion", "topic": "What if leaves stopped?", "agentId": "default-4"},
        ],
    }


def _experiment():
    sliders = [
        {"name": "c", "label": "Carbon dioxide", "min": 1, "max": 10, "value": 4},
        {"name": "k", "label": "Shade", "min": 0.5, "max": 5, "value": 2},
    ]
    axes = {"xMin": 0, "xMax": 20, "xLabel": "Light", "yLabel": "Rate"}
    return {
        "id": "s4",
        "type": "interactive",
        "title": "Light and the rate",
        "keyPoints": ["More light speeds it up", "Carbon dioxide sets the ceiling"],
        "widgetKind": "plot",
        "instructions": "Move the sliders, and watch where the curve levels off.",
        "widget": {"kind": "plot", "expression": "c * x / (x + k)", "sliders": sliders, **axes},
        "actions": [
            _say("More light helps, but only up to a point."),
            {"type": "widget_highlight", "target": "c"},
            {"type": "widget_setState", "state": {"c": 8}},
            _say("With more carbon dioxide the ceiling rises. Now you try."),
        ],
    }


def _quiz():
    single = {
        "id": "q1",
        "type": "single",
        "question": "A leaf uses $6n$ molecules of $CO_2$. How many of glucose does it make?",
        "options": _options(a="$6n$", b="$n$", c="$n^2$"),
        "answer": ["b"],
        "explanation": r"Each glucose takes six carbon atoms, and $\frac{6n}{6} = n$.",
    }
    multiple = {
        "id": "q2",
        "type": "multiple",
        "question": "Which of these does photosynthesis use?",
        "options": _options(a="Water", b="Oxygen", c="Light", d="Soil"),
        "answer": ["a", "c"],
        "explanation": "Oxygen is a product, and soil only holds the water.",
    }
    short = {
        "id": "q3",
        "type": "short_answer",
        "question": "Why does a plant die in a dark cupboard?",
        "answer": ["Without light it makes no glucose, so it runs out of energy."],
        "explanation": "Light is its only source of energy.",
        "rubric": "Says that light is needed to make glucose, which the plant lives on.",
        "points": 2,
    }
    return {
        "id": "s5",
        "type": "quiz",
        "title": "Check yourself",
        "description": "Checks that six carbon atoms make one glucose.",
        "keyPoints": ["Six carbon dioxide make one glucose", "Water and light go in"],
        "questions": [single, multiple, short],
        "actions": [_say("Three questions. Take your time.")],
    }


def _project():
    roles = [
        {"id": "r1", "name": "Botanist", "description": "Knows what the plants need."},
        {"id": "r2", "name": "Engineer", "description": "Builds the lamps and pipes."},
    ]
    issues = [
        ("List the needs", "What must the greenhouse supply?", "Names light, water and CO2."),
        ("Find the limit", "Growth stalls at noon. Why?", "Blames a lack of carbon dioxide."),
        ("Plan a test", "How would you check that?", "Changes one factor and has a control."),
    ]
    return {
        "id": "s6",
        "type": "pbl",
        "title": "A greenhouse on Mars",
        "keyPoints": ["Apply limiting factors", "Design a fair test"],
        "project": {
            "brief": "Your crew must grow its own food on Mars. Design the greenhouse.",
            "roles": roles,
            "issues": [
                {"id": f"i{number}", "title": title, "description": task, "criteria": criteria}
                for number, (title, task, criteria) in enumerate(issues, 1)
            ],
        },
        "actions": [_say("Time to use what you know. Pick a role to begin.")],
    }


def sample_lesson():
    """Three slides (s1 to s3), a plot (s4), a quiz (s5) and a project (s6), as they are stored."""
    scenes = [_opening(), _ingredients(), _equation(), _experiment(), _quiz(), _project()]
    for scene in scenes:
        for number, action in enumerate(scene["actions"], 1):
            action["id"] = f"{scene['id']}a{number}"
    fields = {"title": "Photosynthesis", "audience": "Year 8", "theme": "forest"}
    lesson = Lesson.model_validate(fields | {"cast": default_cast("en"), "scenes": scenes})
    return Lessons().settle(lesson).json_value()


def staged(room, document=None):
    """A lesson on the room's stage: the sample, or `document`."""
    lesson = room.create(vertical="lesson")
    reply = lesson.call("setDocument", document=document or sample_lesson())
    assert "error" not in reply, reply
    return lesson
