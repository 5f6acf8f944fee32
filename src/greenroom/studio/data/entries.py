"""From the `values` of a request to what the columns of a row are to hold."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from greenroom.core.wire import Json
from greenroom.studio.data import faults, values
from greenroom.studio.data.catalog import StoredEntity, StoredField
from greenroom.studio.data.converting import convert
from greenroom.studio.data.editions import Edition
from greenroom.studio.data.model import SERVER_FIELDS, TEXT_TYPES, DataField
from greenroom.studio.data.values import BadValue
from greenroom.studio.documents import Rejected
from greenroom.studio.vertical import Diagnostic


class Entry:
    """Values for one row. They answer to the fields of their edition, whatever came after."""

    def __init__(self, entity: StoredEntity, edition: Edition, newest: Edition, sent: Json) -> None:
        self.entity, self._edition, self._newest = entity, edition, newest
        self.stored = {each.spec.id: each for each in entity.fields}
        then = edition.by_id(entity.spec.id)
        asked = then.fields if then else [each.spec for each in entity.live_fields]
        self._specs = {each.id: each for each in asked}
        self._faults: list[Diagnostic] = []
        self._keys: dict[str, str] = {}
        self._given: Json = {}
        self._identify(sent)
        self._newer = self._specs.keys() - {each.id for each in (then.fields if then else ())}

    def for_new_row(self) -> Json:
        """By column."""
        given = {each.id: _default(each) for each in self._specs.values()} | self._given
        hidden = self._hidden(given)
        return self._columns({key: value for key, value in given.items() if key not in hidden})

    def for_change(self, row: Json) -> Json:
        """The columns of `row` that change. What stays as it is need not meet newer rules."""
        before = {key: values.to_json(row[each.column.name]) for key, each in self.stored.items()}
        after = before | self._given
        was_hidden, hidden = self._hidden(before), self._hidden(after)
        changed = {
            key
            for key, value in self._given.items()
            if not _same(value, before[key]) or _stranded(self.stored[key], row)
        }
        due = {
            key: value
            for key, value in after.items()
            if key not in hidden and (key in was_hidden or key in changed)
        }
        # Only what this very change hides is discarded: an older answer outlives a newer `showIf`.
        cleared = [key for key in before if key in hidden and key not in was_hidden]
        touched = (self.stored[key] for key in (*due.keys() & self._given.keys(), *cleared))
        emptied = {column.name: None for each in touched for column in (*each.former, each.column)}
        return emptied | self._columns(due)

    def fault(self, field_id: str, bad: BadValue) -> Diagnostic:
        spec = self._specs.get(field_id) or self.stored[field_id].spec
        path = faults.pointer("values", self._keys.get(field_id, spec.name))
        return faults.of_value(spec.name, bad, path)

    def _identify(self, sent: Json) -> None:
        """By name, former name or id. Where one's name is another's id, the other keys decide."""
        names = {each.name: each.id for each in self._specs.values()}
        by_id = sent.keys() <= self._specs.keys() and not sent.keys() <= names.keys()
        for key, value in sent.items():
            field_id = key if by_id else names.get(key) or self._otherwise_known(key)
            path = faults.pointer("values", key)
            if field_id is None:
                self._faults.append(faults.unknown("field", key, names, path))
                if key in SERVER_FIELDS:
                    self._faults[-1].hint = "The server sets it: leave it out."
            elif field_id in self._given:
                self._faults.append(faults.of_value(key, BadValue("is given twice"), path))
            else:
                self._given[field_id], self._keys[field_id] = value, key

    def _otherwise_known(self, key: str) -> str | None:
        if today := self.entity.field(key):
            return self._specs.setdefault(today.spec.id, today.spec).id
        return key if key in self._specs else None

    def _hidden(self, given: Json) -> Collection[str]:
        """A field that its edition does not have answers to today's conditions."""
        hidden = set(self._edition.hidden(self.entity.spec.id, given))
        if self._newer:
            shown = {key: value for key, value in given.items() if key not in hidden}
            hidden |= self._newer.intersection(self._newest.hidden(self.entity.spec.id, shown))
        return hidden

    def _columns(self, given: Json) -> Json:
        columns: Json = {}
        for key, value in given.items():
            try:
                accepted = values.accept(self._specs[key], value)
            except BadValue as bad:
                self._faults.append(self.fault(key, bad))
            else:
                columns |= _placed(self.stored[key], self._specs[key], accepted)
        if self._faults:
            raise Rejected(*self._faults)
        return columns


def _default(field: DataField) -> Any:
    """One that its own field would refuse must not cost anybody their answer."""
    with suppress(BadValue):
        if field.default is not None and values.accept(field, field.default) is not None:
            return field.default
    return None


def _same(one: Any, other: Any) -> bool:
    """In Python, `True == 1`."""
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


def _stranded(stored: StoredField, row: Json) -> bool:
    """Its only value is in a former column."""
    return row[stored.column.name] is None and any(row[it.name] is not None for it in stored.former)


def _placed(stored: StoredField, sent_as: DataField, value: Any) -> Json:
    """If its field was retyped since, a value is converted, or else kept in a former column."""
    if value is None:
        return {}
    if _shape(sent_as) == _shape(stored.spec):
        return {stored.column.name: value}
    try:
        return {stored.column.name: convert(value, sent_as, stored.held_in(stored.column))}
    except ValueError:
        former = (each for each in stored.former if _shape(stored.held_in(each)) == _shape(sent_as))
        return {[*former][-1].name: value}


def _shape(field: DataField) -> tuple[str, str | None]:
    """Fields of one shape can share a column."""
    return "text" if field.type in TEXT_TYPES else field.type, field.to
