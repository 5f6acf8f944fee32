"""Changing an app by words."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from greenroom.core.phrase import Phrase
from greenroom.models.llm import Filled, Llm, Prompt
from greenroom.studio.data.model import Entity
from greenroom.verticals.app import generating, rewriting, tables
from greenroom.verticals.app.document import Blueprint
from greenroom.verticals.modelling import drafts, edits, finding
from greenroom.verticals.modelling.additions import Addition, addition_in
from greenroom.verticals.modelling.fielding import FieldRevision, Place
from greenroom.verticals.modelling.kinds import kind_for, kind_named
from greenroom.verticals.modelling.naming import fresh_id
from greenroom.verticals.modelling.revising import Edit, Step, gone, known
from greenroom.verticals.modelling.wishes import Wish

_WITHIN = r"(.+) (?:to|of|in|from|on|for) (?:each |every )?(.+)"
_MOST_LABEL_WORDS = 3


class AppRevision(FieldRevision[Blueprint]):
    examples = Phrase(
        "Try “add a rating to books”, “rename Title to Book”, “add votes” or “make it dark”.",
        "可以试试「给图书添加评分」「把作者改成作家」「添加投票」或「改成深色风格」。",
    )

    def groups(self, document: Blueprint) -> dict[str, list[Any]]:
        return {entity.id: entity.fields for entity in document.entities}

    def locate(self, subject: str, exact: bool) -> Place | None:
        """Where tables have fields of one name, the selected table's, or the one that is named."""
        words, entity = self._within(subject)
        fields = list(self.fields())
        for group in [entity.id] if entity else [self.selected, None]:
            among = [(place, field) for place, field in fields if group in (None, place.group)]
            index = finding.find(words, [edits.words_of(f) for _, f in among], exact=exact)
            if index is not None:
                return among[index][0]
        return None

    def step_for(self, wish: Wish, exact: bool) -> Step | None:
        if wish.verb == "add":
            return self._add(wish)
        of_field = re.search(finding.FIELD_WORD, wish.subject, re.IGNORECASE)
        entity = None if of_field else self._entity(wish.subject, exact or self.overheard)
        if entity and wish.verb == "remove":
            return self._on_entity(entity, lambda app, each: app.entities.remove(each))
        if entity and wish.verb == "rename":
            return self._on_entity(entity, lambda _, each: edits.rename(each, wish.words))
        return super().step_for(wish, exact)

    async def rewrite(self, instruction: str, llm: Llm) -> Edit:
        return await rewriting.rewrite(self.document, self.selected, instruction, llm)

    def mend(self, draft: Blueprint) -> None:
        """What pointed into a table goes with it, and votes go with what was voted on."""
        ids = {entity.id for entity in draft.entities}
        orphans = [e for e in draft.entities if tables.is_votes(e) and e.fields[0].to not in ids]
        draft.entities = [entity for entity in draft.entities if entity not in orphans]
        ids -= {entity.id for entity in orphans}
        for entity in draft.entities:
            entity.fields = [field for field in entity.fields if field.to in {None, *ids}]

    def _entity(self, words: str, exact: bool = False) -> Entity | None:
        entities = self.document.entities
        if re.fullmatch(finding.PRONOUN, words, re.IGNORECASE):
            meant = self.selected if self.topic is None else None
            return next((each for each in entities if each.id == meant), None)
        index = finding.find(words, [edits.words_of(each) for each in entities], exact=exact)
        return None if index is None else entities[index]

    def _within(self, words: str) -> tuple[str, Entity | None]:
        """The two halves of "a rating to books" or "图书的评分"."""
        if (found := re.fullmatch(_WITHIN, words, re.I)) and (entity := self._entity(found[2])):
            return found[1], entity
        if (found := re.fullmatch("(.+?)的(.+)", words)) and (entity := self._entity(found[1])):
            return found[2], entity
        return words, None

    def _on_entity(self, entity: Entity, change: Callable[[Blueprint, Entity], object]) -> Step:
        return known(partial(_change_entity, entity.id, change))

    def _add(self, wish: Wish) -> Step | None:
        words, named = self._within(wish.words)
        addition = addition_in(words)
        if addition.noun == "table":
            return partial(self._add_table, addition) if addition.topic else None
        main = next((each for each in self.document.entities if not tables.is_votes(each)), None)
        entity = named or self._entity(wish.subject) or (None if wish.subject else main)
        if entity is None or not addition.topic:
            return None
        language = self.document.language
        for cue, add in (tables.VOTING, tables.add_votes), (tables.COMMENTING, tables.add_comments):
            if not addition.noun and re.fullmatch(f"(?:{cue})(?:功能)?", addition.topic, re.I):
                return self._on_entity(entity, partial(_extend, add, language))
        # "Add Dune to books" is about a row.
        typed = kind_named(addition.topic) or (words[:1].islower() and kind_for(addition.topic))
        brief = len(addition.topic.split()) <= _MOST_LABEL_WORDS
        if not (addition.noun or (brief and (typed or not self.overheard))):
            return None
        self.topic = Place(entity.id, fresh_id("f"))
        return partial(self._add_fields, addition, self.topic)

    async def _add_fields(self, addition: Addition, first: Place, llm: Llm) -> Edit:
        plans = [
            await self._plan(each, addition, llm) for each in finding.listed(addition.topic)[:8]
        ]

        def add(app: Blueprint, entity: Entity) -> None:
            count = len(entity.fields)
            for plan in plans:
                if (
                    finding.find(plan.label, [each.name for each in entity.fields], exact=True)
                    is None
                ):
                    generating.add_planned_field(app, entity, plan)
            for field in entity.fields[count : count + 1]:
                field.id = first.id

        return partial(_change_entity, first.group, add)

    async def _plan(self, topic: str, addition: Addition, llm: Llm) -> generating.PlannedField:
        app, label = self.document, drafts.capital(drafts.line(re.sub(r"^an? ", "", topic)))
        kind = addition.kind or kind_for(label)
        if llm.profile.small or (kind and (addition.options or "choice" not in kind)):
            draft = drafts.Draft(
                label=label, type=kind or "text", options=addition.options, required=False
            )
            if "choice" in draft.type and not draft.options:
                draft.options = await drafts.suggest_options(label, app.title, app.language, llm)
            plan = generating.PlannedField(**dict(draft), refers_to="")
        else:
            plan = await self._ask(generating.PlannedField, f"the field “{label}”", addition, llm)
            plan.label = label
        plan.required = bool(addition.required)
        return plan

    async def _add_table(self, addition: Addition, llm: Llm) -> Edit:
        app, name = self.document, drafts.capital(drafts.line(addition.topic))
        if llm.profile.small:
            fields = await generating.small_fields(name, app.title, app.language, llm)
            planned = [generating.PlannedField(**dict(each), refers_to="") for each in fields]
            plan = generating.PlannedTable(name=name, fields=planned, sharing="shared", votes=False)
        else:
            plan = await self._ask(generating.PlannedTable, "the new table", addition, llm)
        return lambda draft: generating.add_planned(draft, [plan])

    async def _ask(self, schema: type[Filled], what: str, addition: Addition, llm: Llm) -> Filled:
        context = [rewriting.shown(self.document), drafts.write_in(self.document.language)]
        task = f"Write only {what}.\nRequest: add {addition.words}"
        return await llm.fill(schema, Prompt(generating.RULES, context, task))


def _extend(
    add: Callable[[list[Entity], Entity, str], None], language: str, app: Blueprint, entity: Entity
) -> None:
    add(app.entities, entity, language)


def _change_entity(
    entity_id: str, change: Callable[[Blueprint, Entity], object], app: Blueprint
) -> None:
    entity = next((each for each in app.entities if each.id == entity_id), None)
    if entity is None:
        raise gone()
    change(app, entity)
