"""Widgets as a model writes them, and what happens when a generated one throws."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from greenroom.verticals.lesson.widgets.drafts import read_widget, widget_form
from greenroom.verticals.lesson.widgets.formulas import compile_formula
from greenroom.verticals.lesson.widgets.kinds import PlotWidget, Widget
from greenroom.verticals.lesson.widgets.parts import targets
from tests.support.lessons import staged
from tests.support.model import Refuse, Say
from tests.support.server import refusal, until

PAGE = '<input id="mass" type="range"><p id="why" hidden>Inertia</p><script>go()</script>'
MENDED = PAGE.replace("go()", "")


@pytest.mark.parametrize(
    ("written", "plainly"),
    [
        ("y = 2x", "2*x"),
        ("2x + 1 = y", "2*x+1"),
        ("f(x) = ax^2 + bx + c.", "a*(x^2)+b*x+c"),
        ("-x**2", "-(x^2)"),
        ("2^3^x", "2^(3^x)"),
        ("x² − 3×x", "x^2-3*x"),
        ("(x+1)(x-1)", "(x+1)*(x-1)"),
        ("Math.pow(x, 2) + Math.log(x) * Math.PI", "x^2+ln(x)*pi"),
        (r"$y = \frac{V_{max} x}{K_m + x}$", "(V_max*x)/(K_m+x)"),
        (r"\sin\left(2\pi x\right) \cdot e^{-x}", "sin(2*pi*x)*e^(-x)"),
        ("sin 2x cos x", "sin(2*x)*cos(x)"),
        ("sin^2(x) + arctan x", "(sin(x))^2+atan(x)"),
        (r"\sqrt[3]{x}", "x^(1/3)"),
        ("log2(x)", "ln(x)/ln(2)"),
        ("|x - |x||", "abs(x-abs(x))"),
        ("N0 e^(-λx)", "N0*e^(-lambda*x)"),
        ("ｙ＝（ｘ＋１）÷２", "(x+1)/2"),
    ],
)
def test_a_formula_is_read_however_it_is_written(written, plainly):
    assert compile_formula(written).steps == compile_formula(plainly).steps


def test_a_formula_compiles_to_postfix_steps_and_latex():
    formula = compile_formula("h(t) = v_0 t - g*t^2/2")
    assert formula.steps == ["$v_0", "$t", "*", "$g", "$t", 2, "^", "*", 2, "/", "-"]
    assert formula.latex == r"h(t) = v_{0} t - \frac{g t^{2}}{2}"
    assert (formula.variable, list(formula.parameters)) == ("t", ["v_0", "g"])


@pytest.mark.parametrize(
    "text",
    ["", "x +", "(x", "x^2 + y^2 = 1", "the rate of growth", "alert('x')", "1e999", "(" * 9000],
    ids=lambda text: text[:20],
)
def test_what_is_no_function_is_not_compiled(text):
    assert compile_formula(text) is None


def test_a_stored_plot_is_compiled_afresh_and_unknown_letters_are_sliders():
    forged = compile_formula("x").json_value() | {"steps": ["constructor"]}
    plot = PlotWidget(expression="amp sin(kx)", sliders=[{"name": "amp"}], formula=forged)
    assert plot.formula.steps == ["$amp", "$k", "$x", "*", "sin", "*"]
    assert targets(plot) == ["curve", "formula", "amp", "k"]


def test_a_plot_is_made_of_a_careless_reply():
    def slider(letter):
        return {"letter": letter, "meaning": "- Size", "least": 9, "most": 1, "usual": 50}

    sliders = [slider("$a$"), slider("x"), slider("unused"), slider("no name")]
    axes = {"x_least": 0, "x_most": 0, "x_axis": "", "y_axis": "Height"}
    plot = read_widget("plot", {"function_of_x": "y = ax", "sliders": sliders, **axes})
    assert [each.json_value() for each in plot.sliders] == [
        {"name": "a", "label": "Size", "min": 1, "max": 9, "value": 5}
    ]
    assert (plot.x_min, plot.x_max, plot.x_label) == (-10, 10, "x")


PIECES = ["x", "a", "2", ".", "e", "(", ")", "^", "-", "|", ",", "=", "_", "{", "}", "[", "]", " "]
PIECES += ["sin", "log", "max", "pow", r"\frac", r"\sqrt", "²", "λ", "٣", "<script>", "<![", "\0"]
TEXT = st.text(max_size=8) | st.lists(st.sampled_from(PIECES), max_size=9).map("".join)


def fitting(schema, definitions):
    schema = definitions.get(schema.get("$ref", "").rpartition("/")[2], schema)
    if schema["type"] == "object":
        fields = schema["properties"].items()
        return st.fixed_dictionaries({name: fitting(each, definitions) for name, each in fields})
    if schema["type"] == "array":
        item = fitting(schema["items"], definitions)
        return st.lists(item, min_size=schema["minItems"], max_size=schema["maxItems"])
    return TEXT if schema["type"] == "string" else st.floats()


def replies(kind):
    fields = widget_form(kind, True).fields
    schemas = {name: TypeAdapter(shape).json_schema() for name, shape in fields.items()}
    wrote = {name: fitting(each, each.get("$defs", {})) for name, each in schemas.items()}
    return st.tuples(st.just(kind), st.fixed_dictionaries(wrote))


@given(st.one_of(*map(replies, ["html", "plot", "ordering", "matching", "cards"])), TEXT)
def test_any_reply_that_fits_its_form_gives_a_valid_widget_or_none(reply, expression):
    for widget in filter(None, [read_widget(*reply), PlotWidget(expression=expression)]):
        assert TypeAdapter(Widget).validate_json(widget.model_dump_json()) == widget


@pytest.mark.parametrize(
    "page",
    [
        "",
        "A pendulum swings to and fro.",
        "<h1>Pendulum</h1><p>Imagine it.</p>",
        "<canvas></canvas><script>function draw() {",
        '<script src="https://cdn.example/three.js"></script>' + PAGE,
        '<link rel="stylesheet" href="//cdn.example/a.css">' + PAGE,
        '<script type="module">import * as d3 from "https://cdn.example/d3"</script>',
    ],
)
def test_a_page_that_cannot_work_in_the_sandbox_is_no_widget(page):
    assert read_widget("html", {"html": page}) is None


def test_a_page_loses_its_fence_and_its_web_font():
    font = '<link rel="stylesheet" href="https://fonts.example/css?family=Inter">'
    widget = read_widget("html", {"html": f"```html\n{font}{PAGE}\n```"})
    assert (widget.html, targets(widget)) == (PAGE, ["mass", "why"])


@pytest.fixture
def broken(room):
    scene = {"id": "w", "type": "interactive", "title": "Mass", "keyPoints": ["Mass resists"]}
    return staged(room, {"scenes": [scene | {"widget": {"kind": "html", "html": PAGE}}]})


def report(lesson, html, room=None):
    address = f"/api/artifacts/{lesson.id}/widgets/w/failure"
    body = {"html": html, "message": "go is not defined"}
    return (room or lesson.room).api.post(address, json=body)


def settled(lesson):
    until(lambda: not lesson.state()["revising"])
    return lesson.document()["scenes"][0]


def test_a_page_that_throws_is_repaired_once_and_then_replaced(broken, model):
    hold = model.gate()
    model.script("schema", Say("", hold, json.dumps({"html": MENDED})))
    assert [report(broken, PAGE).status_code for _ in range(5)] == [204] * 5
    hold.set()
    assert settled(broken)["widget"] == {"kind": "html", "html": MENDED, "repaired": True}
    assert "go is not defined" in model.prompt("schema")

    report(broken, PAGE)  # From a browser that is behind.
    assert settled(broken)["type"] == "interactive"
    report(broken, MENDED)
    slide = settled(broken)
    assert (slide["id"], slide["type"]) == ("w", "slide")
    assert "Mass resists" in json.dumps(slide["slide"])
    assert len(model.asked("schema")) == 1


@pytest.mark.parametrize("reply", [None, Refuse()], ids=["prose", "refusal"])
def test_a_page_that_cannot_be_repaired_becomes_a_slide(broken, model, reply):
    model.script("schema", reply, reply, reply)
    report(broken, PAGE)
    assert settled(broken)["type"] == "slide"


def test_a_learner_can_neither_spend_money_nor_change_the_lesson(broken, room, model):
    assert refusal(report(broken, PAGE, room.join())) == (403, "forbidden")
    assert (settled(broken)["widget"]["html"], model.requests) == (PAGE, [])
