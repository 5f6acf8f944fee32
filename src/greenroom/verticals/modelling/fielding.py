"""The wishes that a form's questions and an app's fields grant alike."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from greenroom.core.phrase import Phrase
from greenroom.models.llm import Llm
from greenroom.studio.data.model import CHOICE_TYPES
from greenroom.verticals.modelling import drafts, edits, finding, rewording
from greenroom.verticals.modelling.edits import AnyField, words_of
from greenroom.verticals.modelling.kinds import Kind, kind_named
from greenroom.verticals.modelling.restyling import choose_look, colour_in, suggested
from greenroom.verticals.modelling.revising import (
    Doc,
    Edit,
    Revision,
    Step,
    check_unedited,
    gone,
    known,
)
from greenroom.verticals.modelling.wishes import Wish

UNCLEAR = Phrase("It is not clear what to change.", "不清楚要修改什么。")

_ALL = r"everything|(?:them )?all(?: the)?(?: questions| fields)?|every \w+|(?:所有|全部)\w{0,3}"
_OF_WORDING = r"simple|clean|professional|简"
_ABOUT_THE_THEME = r"theme\b|主题(?![改换设])"
_NO_ADJECTIVE = r"(?:an?|the|for|at) |(?:\S+ ){3}|[\u3400-\u9fff]{5}"
_WHERE = (
    r"(?P<first>top|start|first|最前面?|开头|顶部)|(?P<last>end|bottom|last|最后面?|末尾|底部)"
    r"|(?:before|above) (?P<before>.+)|(?:after|below) (?P<after>.+)"
    r"|(?P<ahead>.+?)的?(?:之前|[前上]面?)|(?P<behind>.+?)的?(?:之后|[后下]面?)"
)


def _names_a_label(subject: str, exact: bool) -> bool:
    """“Change the time to 8pm” may be about the event. Chinese has no commoner way to rename."""
    marked = re.search(finding.FIELD_WORD, subject, re.IGNORECASE)
    return bool(marked) or finding.unquoted(subject) != subject or (exact and not subject.isascii())


@dataclass(frozen=True)
class Place:
    """Where a field is, whatever moves meanwhile."""

    group: str
    id: str


class FieldRevision(Revision[Doc]):
    examples: Phrase
    """Of what can be said."""
    topic: Place | None = None
    """What "it" means: the selected field, or the one that was last spoken of."""

    @abstractmethod
    def groups(self, document: Doc) -> dict[str, list[Any]]:
        """The document's own lists of fields, by id."""

    @abstractmethod
    def locate(self, subject: str, exact: bool) -> Place | None: ...

    def fields(self) -> Iterator[tuple[Place, AnyField]]:
        for group, fields in self.groups(self.document).items():
            yield from ((Place(group, field.id), field) for field in fields)

    def field(self, document: Doc, place: Place) -> AnyField:
        fields: list[AnyField] = self.groups(document).get(place.group, [])
        for field in fields:
            if field.id == place.id:
                return field
        raise gone()

    def one(self, subject: str, exact: bool) -> Place | None:
        if re.fullmatch(finding.PRONOUN, subject, re.IGNORECASE):
            return self.topic
        return self.locate(subject, exact)

    def some(self, subject: str, exact: bool) -> list[Place]:
        if place := self.one(subject, exact):
            return [place]
        places = [self.locate(each, exact) for each in finding.listed(subject)]
        return list(filter(None, places)) if all(places) else []

    def on(self, places: Sequence[Place], change: Callable[[AnyField], None]) -> Step | None:
        def edit(draft: Doc) -> None:
            for place in places:
                change(self.field(draft, place))

        self.topic = places[0] if len(places) == 1 else self.topic
        return known(edit) if places else None

    def step_for(self, wish: Wish, exact: bool) -> Step | None:
        match wish.verb:
            case "restyle" | "describe":
                return self._restyle(wish)
            case "reword":
                return self._set_text(wish)
            case "require" | "relax":
                return self._require(wish, exact)
            case "offer" | "withdraw" | "options":
                return self._options(wish, exact)
            case "extend" if exact:
                return self._options(replace(wish, verb="offer"), exact)
            case "remove":
                return self._remove(wish.subject, exact)
            case "rename" | "change":
                return self._rename(wish, exact)
            case "move":
                return self._move(wish, exact)
        return None

    def guess(self, clause: str) -> Step:
        fields = list(self.fields())
        index = finding.mentioned(clause, [words_of(field) for _, field in fields])
        if index is None and (key := rewording.text_key(self.document, clause)):
            return partial(rewording.reword_text, self.document, key, clause)
        place = self.topic if index is None else fields[index][0]
        if place and rewording.is_rewording(clause):
            return partial(self._reword, place, clause)
        if (
            suggested(clause)
            or colour_in(clause)
            or re.match(r"make it |more |theme |主题", clause, re.I)
        ):
            return partial(self._look, clause)
        raise edits.refusal("unclear_edit", UNCLEAR, self.examples, self.document.language)

    def _restyle(self, wish: Wish) -> Step | None:
        """In "make it blue" only the last word shows that looks are meant."""
        if wish.verb == "describe" and not colour_in(wish.words):
            of_wording = self.topic or re.search(_OF_WORDING, wish.words, re.IGNORECASE)
            if of_wording or not suggested(wish.words):
                return None
        doubtful = _ABOUT_THE_THEME if wish.verb == "restyle" else _NO_ADJECTIVE
        if self.overheard and re.match(doubtful, wish.words, re.IGNORECASE):
            return None
        return partial(self._look, wish.words)

    async def _look(self, words: str, llm: Llm) -> Edit:
        change = await choose_look(self.document.look, words, llm)
        return lambda draft: change(draft.look)

    def _set_text(self, wish: Wish) -> Step | None:
        key = rewording.text_key(self.document, wish.subject)
        if key is None or rewording.describes(wish.words):
            return None
        return known(lambda draft: setattr(draft, key, wish.words))

    def _require(self, wish: Wish, exact: bool) -> Step | None:
        if re.fullmatch(_ALL, wish.subject, re.IGNORECASE):
            places = [place for place, field in self.fields() if field.type != "section"]
        else:
            places = self.some(wish.subject, exact)
        return self.on(places, lambda field: setattr(field, "required", wish.verb == "require"))

    def _remove(self, subject: str, exact: bool) -> Step | None:
        vague = self.overheard and not re.search(finding.FIELD_WORD, subject, re.IGNORECASE)
        places = self.some(subject, exact or vague)

        def edit(draft: Doc) -> None:
            for place in places:
                self.groups(draft)[place.group].remove(self.field(draft, place))

        return known(edit) if places else None

    def _options(self, wish: Wish, exact: bool) -> Step | None:
        place, labels = self.one(wish.subject, exact), finding.listed(wish.words)
        if wish.subject and not place:
            return None
        if wish.verb == "withdraw":
            found = self._option(wish.words, place, exact)
            return found and self.on([found[0]], partial(edits.withdraw, option_id=found[1]))
        if re.search(finding.FIELD_WORD, wish.words, re.IGNORECASE):
            return None
        choices = [at for at, field in self.fields() if field.options]
        place = place or (choices[0] if len(choices) == 1 else None)
        if place is None or (wish.verb == "offer" and place not in choices):
            return None
        change = edits.offer if wish.verb == "offer" else edits.set_options
        return self.on([place], partial(change, labels=[drafts.capital(each) for each in labels]))

    def _option(self, words: str, within: Place | None, exact: bool) -> tuple[Place, str] | None:
        options = [(at, o) for at, f in self.fields() for o in f.options if within in (None, at)]
        index = finding.find(words, [option.label for _, option in options], exact=exact)
        return None if index is None else (options[index][0], options[index][1].id)

    def _rename(self, wish: Wish, exact: bool) -> Step | None:
        if not (place := self.one(wish.subject, exact)):
            if found := wish.subject and self._option(wish.subject, None, True):
                return self.on([found[0]], lambda field: edits.relabel(field, found[1], wish.words))
            return None
        head, *rest = re.split(r" ?[:：] ?| (?:of|with|between) ", wish.words, maxsplit=1)
        if wish.verb == "change" and (kind := kind_named(head)):
            return partial(self._retype, place, kind, finding.listed("".join(rest)))
        if wish.verb == "change" and rewording.describes(wish.words):
            return None
        if wish.verb == "change" and self.overheard and not _names_a_label(wish.subject, exact):
            return None
        return self.on([place], lambda field: edits.rename(field, wish.words))

    async def _retype(self, place: Place, kind: Kind, labels: list[str], llm: Llm) -> Edit:
        shown, document = dict(self.fields()).get(place), self.document
        if kind in CHOICE_TYPES and shown and not (labels or shown.options):
            labels = await drafts.suggest_options(
                words_of(shown), document.title, document.language, llm
            )

        def edit(draft: Doc) -> None:
            field = self.field(draft, place)
            edits.retype(field, kind, drafts.options_of(labels, field.options))

        return edit

    def _move(self, wish: Wish, exact: bool) -> Step | None:
        place, where = self.one(wish.subject, exact), re.fullmatch(_WHERE, wish.words, re.I)
        if not (place and where and (side := where.lastgroup)):
            return None
        anchor = None if side in ("first", "last") else self.locate(where[side], exact)
        if side not in ("first", "last") and (anchor in (None, place)):
            return None
        if anchor and anchor.group != place.group:
            return None

        def edit(draft: Doc) -> None:
            fields, field = self.groups(draft)[place.group], self.field(draft, place)
            fields.remove(field)
            at = fields.index(self.field(draft, anchor)) if anchor else 0
            fields.insert(
                len(fields) if side == "last" else at + (side in ("after", "behind")), field
            )

        return known(edit)

    async def _reword(self, place: Place, clause: str, llm: Llm) -> Edit:
        shown = self.field(self.document, place)
        change = await rewording.reword_field(self.document, shown, clause, llm)

        def edit(draft: Doc) -> None:
            check_unedited(shown, self.field(draft, place))
            change(self.field(draft, place))

        return edit
