"""The entities that code makes of what a model or a person names."""

from collections.abc import Sequence
from typing import Literal

from greenroom.core.phrase import Phrase
from greenroom.studio.data.model import ACTIONS, Access, Audience, DataField, Entity
from greenroom.verticals.modelling import drafts
from greenroom.verticals.modelling.drafts import Draft
from greenroom.verticals.modelling.faults import STARS
from greenroom.verticals.modelling.naming import distinct, fresh_id

Sharing = Literal["shared", "collaborative", "private", "inbox", "curated"]

SHARINGS = (
    "shared: everyone reads and adds, and changes their own; collaborative: anyone changes any "
    "row; private: each sees only their own; inbox: people add, and only editors read; curated: "
    "editors write, and everyone reads"
)
_AUDIENCES: dict[Sharing, tuple[Audience, ...]] = {
    "shared": ("anyone", "anyone", "creator", "creator"),
    "collaborative": ("anyone", "anyone", "anyone", "creator"),
    "private": ("creator", "anyone", "creator", "creator"),
    "inbox": ("editor", "anyone", "editor", "editor"),
    "curated": ("anyone", "editor", "editor", "editor"),
}

VOTING = r"\b(?:up-?)?vot(?:es?|ing)\b|\blikes\b|投票|点赞"
COMMENTING = r"\bcomment(?:s|ing)\b|评论"
ITEMS, NAME = Phrase("Items", "条目"), Phrase("Name", "名称")
VOTES, COMMENTS = Phrase("Votes", "投票"), Phrase("Comments", "评论")
COMMENT, ITEM = Phrase("Comment", "评论"), Phrase("Item", "条目")


def access_for(sharing: Sharing) -> Access:
    return Access(**dict(zip(ACTIONS, _AUDIENCES[sharing], strict=True)))


def add_entity(entities: list[Entity], name: str, sharing: Sharing = "shared") -> Entity:
    name = distinct(name, [each.name for each in entities])
    entities.append(Entity(id=fresh_id("e"), name=name, access=access_for(sharing)))
    return entities[-1]


def add_field(entity: Entity, draft: Draft, language: str) -> DataField:
    shape = drafts.shape_of(draft)
    if draft.type == "rating":
        shape |= {"type": "integer", "min": 1, "max": STARS}
    # A required box would have to be ticked, and a task could then only be added as done.
    shape["required"] &= draft.type != "boolean"
    name = _free(entity, drafts.line(draft.label) or NAME(drafts.spoken(language)))
    entity.fields.append(DataField(id=fresh_id("f"), name=name, **shape))
    return entity.fields[-1]


def add_ref(entity: Entity, name: str, target: Entity, *, required: bool = True) -> None:
    name = _free(entity, name)
    entity.fields.append(
        DataField(id=fresh_id("f"), name=name, type="ref", to=target.id, required=required)
    )


def is_votes(entity: Entity) -> bool:
    return entity.once and bool(entity.fields) and all(f.type == "ref" for f in entity.fields)


def has_votes(entities: Sequence[Entity], target: Entity) -> bool:
    return any(is_votes(each) and each.fields[0].to == target.id for each in entities)


def add_votes(entities: list[Entity], target: Entity, language: str) -> None:
    if not has_votes(entities, target):
        votes = add_entity(entities, VOTES(drafts.spoken(language)))
        votes.once, votes.access.update = True, "editor"
        add_ref(votes, ITEM(drafts.spoken(language)), target)


def add_comments(entities: list[Entity], target: Entity, language: str) -> None:
    spoken = drafts.spoken(language)
    comments = add_entity(entities, COMMENTS(spoken))
    add_field(
        comments, Draft(label=COMMENT(spoken), type="longtext", options=[], required=True), language
    )
    add_ref(comments, ITEM(spoken), target)


def _free(entity: Entity, name: str) -> str:
    return distinct(name, [each.name for each in entity.fields])
