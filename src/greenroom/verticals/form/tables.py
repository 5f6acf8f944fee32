"""The data model that a form's questions make."""

from greenroom.studio.data.model import Access, DataField, DataModel, Entity, is_reserved
from greenroom.verticals.form.document import ANSWERS, Form, Question
from greenroom.verticals.modelling.faults import bounds
from greenroom.verticals.modelling.naming import distinct


def names(form: Form) -> dict[str, str]:
    """Each question's key in rows, by id. Those who can have what they ask for come first."""
    wanted = {each.id: wanted_name(each) for each in form.questions}
    claims: dict[str, str] = {}
    for question in sorted(form.questions, key=lambda each: each.name is None):
        if not is_reserved(name := wanted[question.id]):
            claims.setdefault(name, question.id)
    given: dict[str, str] = {}
    taken = set(claims)
    for question_id, name in wanted.items():
        given[question_id] = name if claims.get(name) == question_id else distinct(name, taken)
        taken.add(given[question_id])
    return given


def wanted_name(question: Question) -> str:
    words = question.name or question.label.strip() or question.id
    return words if is_reserved(words) else distinct(words, ())


def data_model(form: Form) -> DataModel:
    named = names(form)
    fields = [_field(question, named[question.id]) for question in form.questions]
    entities = [Entity(id=ANSWERS, name=ANSWERS, access=Access(create="anyone"), fields=fields)]
    for each in form.lists:
        name = distinct(each.name, {entity.name for entity in entities})
        label = DataField(id="label", name="label", type="text", required=True)
        entities.append(Entity(id=each.id, name=name, access=Access(read="anyone"), fields=[label]))
    return DataModel(entities=entities)


def _field(question: Question, name: str) -> DataField:
    low, high = bounds(question)
    own = {
        "name": name,
        "type": question.type.replace("rating", "integer"),
        "min": low,
        "max": high,
    }
    return DataField(**question.model_dump(exclude={"help", "show_if"}) | own)
