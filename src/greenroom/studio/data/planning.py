"""The difference between a catalog and a new data model, worked out without reading a row."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from greenroom.core import limits
from greenroom.core.ids import derived_id
from greenroom.core.phrase import Phrase
from greenroom.core.records import Language
from greenroom.studio.data import holding
from greenroom.studio.data.catalog import Catalog, Column, Stored, StoredEntity, StoredField
from greenroom.studio.data.model import (
    ACTIONS,
    AUDIENCES,
    TEXT_TYPES,
    Access,
    DataField,
    DataModel,
    Entity,
    FieldType,
)
from greenroom.studio.documents import Rejected
from greenroom.studio.vertical import Diagnostic

Kind = Literal["add", "rename", "archive", "restore", "retype", "access"]

ADD = Phrase("Add “{name}”.", "添加「{name}」。")
RENAME = Phrase("Rename “{old}” to “{name}”.", "将「{old}」改名为「{name}」。")
ARCHIVE = Phrase(
    "Archive “{name}”: what it holds stays in exports.", "归档「{name}」，已有数据仍可导出。"
)
ARCHIVE_OPTION = Phrase(
    "Archive the option “{label}” of “{name}”: those who chose it keep it.",
    "归档「{name}」的选项「{label}」，已有的选择保持不变。",
)
RESTORE = Phrase("Restore “{name}”, with what it held.", "恢复「{name}」及其数据。")
RETYPE = Phrase("Convert “{name}” from {old} to {new}.", "将「{name}」从{old}转换为{new}。")
TYPE_NAMES: dict[FieldType, Phrase] = {
    "text": Phrase("short text", "单行文本"),
    "longtext": Phrase("a paragraph", "多行文本"),
    "email": Phrase("an email address", "邮箱"),
    "url": Phrase("a web address", "网址"),
    "phone": Phrase("a phone number", "电话"),
    "integer": Phrase("a whole number", "整数"),
    "number": Phrase("a number", "数字"),
    "boolean": Phrase("yes or no", "是或否"),
    "date": Phrase("a date", "日期"),
    "datetime": Phrase("a date and time", "日期和时间"),
    "choice": Phrase("one choice", "单选"),
    "multichoice": Phrase("several choices", "多选"),
    "ref": Phrase("a pick from a list", "从列表选择"),
}


@dataclass(frozen=True)
class Step:
    kind: Kind
    text: str


@dataclass(frozen=True)
class Alteration:
    """A field that may hold values, before and after."""

    entity: StoredEntity
    """As it was."""
    old: StoredField
    new: StoredField

    @property
    def copies(self) -> bool:
        return self.old.column.name != self.new.column.name

    @property
    def becomes_unique(self) -> bool:
        return self.new.spec.unique and (self.old.archived or not self.old.spec.unique)


@dataclass(kw_only=True)
class Plan:
    """The steps from the catalog `before` to the one `after`, which holds `model`."""

    model: DataModel
    artifact_id: str
    before: Catalog
    language: Language
    by_hand: bool
    """A person made this very edit."""
    draft: bool
    """Publishing is still to come, and approves what new entities allow."""
    after: Catalog = field(init=False)
    steps: list[Step] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)
    alterations: list[Alteration] = field(default_factory=list)

    def __post_init__(self) -> None:
        known = {each.spec.id: each for each in self.before.entities}
        live = [self._entity(known.get(spec.id), spec) for spec in self.model.entities]
        entities = self._with_archived(live, self.before.entities)
        self.after = self.before.model_copy(update={"entities": entities})

    def _entity(self, old: StoredEntity | None, spec: Entity) -> StoredEntity:
        bare = spec.model_copy(update={"fields": []})
        if old is None:
            self._step("add", ADD, name=spec.name)
            entity = StoredEntity(
                spec=bare,
                table_name=f"rows_{derived_id(self.artifact_id, spec.id)}",
                access=spec.access if self.by_hand or self.draft else Access(),
            )
        else:
            access = holding.in_force(old, spec.access, by_hand=self.by_hand)
            entity = self._carried(old, bare).model_copy(update={"access": access})
            for action in ACTIONS:
                if (audience := getattr(spec.access, action)) != getattr(old.spec.access, action):
                    rule = holding.in_words(spec.name, action, audience, self.language)
                    self.steps.append(Step("access", rule))
        told = len(self.steps)
        entity.fields = self._fields(entity, spec.fields)
        if old is None:  # Adding an entity says enough of its fields.
            del self.steps[told:]
        else:
            self._guard_archive(old, entity)
        limits.TABLE_COLUMNS.check(len(entity.columns))
        return entity

    def _guard_archive(self, old: StoredEntity, new: StoredEntity) -> None:
        """Whoever widened an entity's readers did not approve of it for its archived fields."""
        archived = {each.spec.id for each in old.fields if each.archived}
        for each in new.fields:
            wider = AUDIENCES.index(new.access.read) > AUDIENCES.index(each.readers)
            if each.archived and each.spec.id not in archived:
                each.readers = old.access.read
            elif not each.archived and each.spec.id in archived and wider and not self.by_hand:
                raise Rejected(_exposes(each.spec.name))

    def _fields(self, entity: StoredEntity, specs: Sequence[DataField]) -> list[StoredField]:
        known = {each.spec.id: each for each in entity.fields}
        live, columns, was = [], len(entity.columns), entity.model_copy()
        for spec in specs:
            fresh = Column(name=f"c{columns + 1}", type=spec.type, to=spec.to)
            if old := known.get(spec.id):
                new = self._field(old, spec, fresh)
                self.alterations.append(Alteration(was, old, new))
            else:
                self._step("add", ADD, name=spec.name)
                new = StoredField(spec=spec, column=fresh)
            new.labels = new.labels | {option.id: option.label for option in spec.options}
            columns += new.column.name == fresh.name
            live.append(new)
        return self._with_archived(live, entity.fields)

    def _field(self, old: StoredField, spec: DataField, fresh: Column) -> StoredField:
        new, was = self._carried(old, spec), old.spec
        if (was.type, was.to) == (spec.type, spec.to):
            kept = {option.id for option in spec.options}
            for option in (option for option in was.options if option.id not in kept):
                self._step("archive", ARCHIVE_OPTION, name=spec.name, label=option.label)
            return new
        before, after = (TYPE_NAMES[each.type](self.language) for each in (was, spec))
        self._step("retype", RETYPE, name=spec.name, old=before, new=after)
        if was.type in TEXT_TYPES and spec.type in TEXT_TYPES:
            new.column = fresh.model_copy(update={"name": old.column.name})
        else:
            new.former, new.column = [*old.former, old.column], fresh
        return new

    def _carried(self, old: Stored, spec: Entity | DataField) -> Stored:
        if old.archived:
            self._step("restore", RESTORE, name=spec.name)
        aliases: list[str] = old.aliases
        if old.spec.name != spec.name:
            self._step("rename", RENAME, old=old.spec.name, name=spec.name)
            aliases = [*aliases, old.spec.name][-limits.FORMER_NAMES.most :]
        return old.model_copy(update={"spec": spec, "aliases": aliases, "archived": False})

    def _with_archived(self, live: list[Stored], before: Sequence[Stored]) -> list[Stored]:
        """A former name lasts until something else takes it."""
        ids, named = {each.spec.id for each in live}, {each.spec.name: each for each in live}
        earlier = {each.spec.id for each in before}
        gone: list[Stored] = [each for each in before if each.spec.id not in ids]
        for each in gone:
            if not each.archived:
                self._step("archive", ARCHIVE, name=each.spec.name)
            if (namesake := named.get(each.spec.name)) and namesake.spec.id not in earlier:
                self.warnings.append(_same_name(each.spec.name, each.spec.id))
        for each in live:
            each.aliases = [alias for alias in each.aliases if alias not in named]
        return live + [each.model_copy(update={"archived": True}) for each in gone]

    def _step(self, kind: Kind, phrase: Phrase, **values: str) -> None:
        self.steps.append(Step(kind, phrase(self.language, **values)))


def _exposes(name: str) -> Diagnostic:
    return Diagnostic(
        code="needs_a_person",
        message=f"Restoring “{name}” would show what it held to more people than could read it.",
        hint="Give it a new id to start empty, or have an editor add it again by hand.",
    )


def _same_name(name: str, old_id: str) -> Diagnostic:
    return Diagnostic(
        code="same_name_new_id",
        message=f"“{name}” has a new id, so it starts empty. What it held is archived.",
        hint=f"To carry on with those values, give it the id “{old_id}” again.",
    )
