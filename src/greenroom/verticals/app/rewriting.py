"""A capable model's changes to an app. It names things by number, and never sees an id."""

import json
from collections.abc import Sequence
from typing import Any, get_args

from pydantic import create_model

from greenroom.core import limits
from greenroom.core.wire import Json
from greenroom.models.llm import Llm, Prompt
from greenroom.studio.data.model import DataField, Entity
from greenroom.verticals.app import generating, tables
from greenroom.verticals.app.document import Blueprint
from greenroom.verticals.canvas.drafts import one_of, several
from greenroom.verticals.modelling import drafts, edits, rewriting
from greenroom.verticals.modelling.naming import distinct
from greenroom.verticals.modelling.revising import Edit, check_unedited
from greenroom.verticals.modelling.rewriting import KEEP

_TEXTS = {"title": "title", "description": "description"}
_MOST_NEW = 8
_TASK = f"""\
Make the change that is requested, and no other. Leave empty the lists that it does not need.
- `changeFields` holds the fields that change, each in full. Their data stays with them, so a \
field about something else belongs in `addFields`. {rewriting.OPTIONS}
- `changeTables` renames a table, changes its sharing, or gives it votes.
- `remove` holds the numbers of tables and fields to drop.
- {rewriting.REST}"""


def shown(app: Blueprint) -> str:
    names = {each.id: each.name for each in app.entities}
    lines = [json.dumps({key: getattr(app, key) for key in _TEXTS}, ensure_ascii=False)]
    for number, entity in enumerate(app.entities, 1):
        lines.append(f"{number}. {edits.words_of(entity)} {entity.access.model_dump_json()}")
        for place, field in enumerate(entity.fields, 1):
            facts = rewriting.facts(field) | ({"refersTo": names[field.to]} if field.to else {})
            lines.append(f"  {number}.{place} {json.dumps(facts, ensure_ascii=False)}")
    return "App:\n" + "\n".join(lines)


def _numbered(app: Blueprint) -> tuple[dict[str, Entity], dict[str, DataField]]:
    entities = {str(number): each for number, each in enumerate(app.entities, 1)}
    return entities, {
        f"{number}.{place}": field
        for number, entity in entities.items()
        for place, field in enumerate(entity.fields, 1)
    }


def _schema(entities: dict[str, Entity], fields: dict[str, DataField]) -> Any:
    table, field = one_of(*entities or ["none"]), one_of(*fields or ["none"])
    changed: dict[str, Any] = {"number": field, **rewriting.field_keys("ref")}
    sharing = one_of(KEEP, *get_args(tables.Sharing))
    added = create_model("AddedField", __base__=generating.PlannedField, table=table)
    renamed = create_model("ChangedTable", number=table, name=str, sharing=sharing, votes=bool)
    most = limits.ENTITY_FIELDS.most
    keys: dict[str, Any] = {
        "addTables": several(generating.PlannedTable, 0, _MOST_NEW),
        "addFields": several(added, 0, most),
        "changeFields": several(create_model("ChangedField", **changed), 0, most),
        "changeTables": several(renamed, 0, most),
        "remove": several(one_of(*fields, *entities or ["none"]), 0, most),
        **dict.fromkeys(_TEXTS, str),
        **rewriting.rest_keys(),
    }
    return create_model("AppChanges", **keys)


async def rewrite(app: Blueprint, selected: str | None, instruction: str, llm: Llm) -> Edit:
    entities, fields = _numbered(app)
    chosen = "".join(f"Table {n} is selected.\n" for n, e in entities.items() if e.id == selected)
    context = [shown(app), drafts.write_in(app.language)]
    prompt = Prompt(generating.RULES, context, f"{_TASK}\n{chosen}Request: {instruction}")
    wrote = dict(await llm.fill(_schema(entities, fields), prompt))

    def edit(draft: Blueprint) -> None:
        check_unedited(app.entities, draft.entities)
        _apply(draft, wrote)
        rewriting.apply_rest(draft, app, wrote, _TEXTS)

    return edit


def _apply(app: Blueprint, wrote: Json) -> None:
    entities, fields = _numbered(app)
    generating.add_planned(app, wrote["addTables"])
    for each in wrote["addFields"]:
        if each.table in entities:
            generating.add_planned_field(app, entities[each.table], each)
    for each in wrote["changeFields"]:
        if each.number in fields:
            field, entity = fields[each.number], entities[each.number.partition(".")[0]]
            label = _free(each.label, field, entity.fields)
            rewriting.apply_field(field, dict(each) | {"label": label})
    for each in wrote["changeTables"]:
        if each.number in entities:
            _change_table(app, entities[each.number], dict(each))
    changed = {each.number for each in [*wrote["changeFields"], *wrote["changeTables"]]}
    named: dict[str, object] = {**entities, **fields}
    dropped = {id(named.get(number)) for number in set(wrote["remove"]) - changed}
    app.entities = [each for each in app.entities if id(each) not in dropped]
    for entity in app.entities:
        entity.fields = [each for each in entity.fields if id(each) not in dropped]


def _free(written: str, own: Entity | DataField, all_of: Sequence[Entity | DataField]) -> str:
    """The name that a model wrote, unless it is blank, and as no other has it."""
    words, taken = edits.words_of(own), [each.name for each in all_of if each is not own]
    wanted = drafts.kept(words, written)
    return words if wanted in ("", words) else distinct(wanted, taken)


def _change_table(app: Blueprint, entity: Entity, wrote: Json) -> None:
    if (name := _free(wrote["name"], entity, app.entities)) not in (KEEP, edits.words_of(entity)):
        edits.rename(entity, name)
    if wrote["sharing"] != KEEP:
        entity.access = tables.access_for(wrote["sharing"])
    if wrote["votes"] and not tables.is_votes(entity):
        tables.add_votes(app.entities, entity, app.language)
