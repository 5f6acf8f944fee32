"""Access that a model or an agent widens is held back until a person grants it."""

from collections.abc import Sequence

from greenroom.core.errors import Conflict
from greenroom.core.ids import derived_id, new_id
from greenroom.core.phrase import Phrase
from greenroom.core.records import Artifact, Language
from greenroom.store import messages, rooms
from greenroom.store.database import Transaction
from greenroom.studio.data import catalog
from greenroom.studio.data.catalog import StoredEntity, Widening
from greenroom.studio.data.model import ACTIONS, AUDIENCES, Access, Action, Audience

SEAL_CHARS = 8

WHO: dict[Audience, Phrase] = {
    "editor": Phrase("Only editors", "仅编辑者"),
    "creator": Phrase("Whoever added a row", "添加记录的人"),
    "member": Phrase("Everyone in the room", "房间里的所有人"),
    "anyone": Phrase("Anyone with the link", "任何持有链接的人"),
}
MAY: dict[Action, Phrase] = {
    "read": Phrase("{who} may read “{name}”.", "{who}可以查看「{name}」。"),
    "create": Phrase("{who} may add to “{name}”.", "{who}可以向「{name}」添加记录。"),
    "update": Phrase("{who} may change “{name}”.", "{who}可以修改「{name}」。"),
    "delete": Phrase("{who} may delete from “{name}”.", "{who}可以删除「{name}」的记录。"),
}
ASKED = Phrase(
    "A change to “{title}” asks for access that needs your approval: {rules} Until then: {now}",
    "对「{title}」的修改要求新的访问权限，需要你批准：{rules}在此之前：{now}",
)


def in_force(entity: StoredEntity, wanted: Access, *, by_hand: bool) -> Access:
    """A person's edit grants what it widens itself, and not what was already waiting."""
    rules = {}
    for action in ACTIONS:
        now, asked = getattr(entity.access, action), getattr(wanted, action)
        granted = by_hand and asked != getattr(entity.spec.access, action)
        rules[action] = asked if granted else _narrower(now, asked, entity.access.create)
    return Access(**rules)


def in_words(name: str, action: Action, audience: Audience, language: Language) -> str:
    return MAY[action](language, who=WHO[audience](language), name=name)


def listed(held: Sequence[Widening], language: Language) -> str:
    return " ".join(in_words(each.entity, each.action, each.audience, language) for each in held)


def seal_of(held: Sequence[Widening]) -> str:
    return derived_id(*(each.model_dump_json() for each in held))[:SEAL_CHARS]


def ask(tx: Transaction, artifact: Artifact, held: Sequence[Widening]) -> None:
    language = rooms.get(tx, artifact.room_id).language
    access = {each.spec.name: each.access for each in catalog.load(tx, artifact.id).live_entities}
    now = " ".join(
        in_words(each.entity, each.action, getattr(access[each.entity], each.action), language)
        for each in held
    )
    text = ASKED(language, title=artifact.title, rules=listed(held, language), now=now)
    offer = f"/grant {artifact.id} {seal_of(held)}"
    round_id = rooms.running_round(tx, artifact.room_id)  # Or it is shown above its cause.
    notice = messages.notice(
        new_id(), text, round_id=round_id, artifact_id=artifact.id, offer=offer
    )
    messages.add(tx, artifact.room_id, notice)


def grant(tx: Transaction, artifact: Artifact, seal: str = "") -> list[Widening]:
    """With the `seal` of a notice, only if what waits is still what that notice said."""
    rooms.get(tx, artifact.room_id, lock=True)
    stored = catalog.load(tx, artifact.id)
    held = stored.held
    if seal not in ("", seal_of(held)):
        message = "What is asked for has changed since that notice."
        raise Conflict("stale_grant", message, "Read the newest one.")
    for entity in stored.live_entities:
        entity.access = entity.spec.access
    catalog.save(tx, artifact.id, stored)
    return held


def _narrower(now: Audience, asked: Audience, creates: Audience) -> Audience:
    if (now, asked, creates) == ("member", "creator", "anyone"):
        return "editor"  # A link's visitors are then creators, but no members.
    return min(now, asked, key=AUDIENCES.index)
