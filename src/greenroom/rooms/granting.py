"""`/grant`: a person's approval of wider access to an artifact's rows."""

from greenroom.access.permissions import Right
from greenroom.core.errors import Conflict, Forbidden
from greenroom.core.events import Said
from greenroom.core.phrase import Phrase
from greenroom.core.records import Delegate
from greenroom.rooms.commands import Call, Command
from greenroom.store.database import Database, Transaction
from greenroom.studio import artifacts
from greenroom.studio.data import catalog, holding

SUMMARY = Phrase(
    "Approve wider access to a form's or an app's data", "批准放宽表单或应用的数据权限"
)
GRANTED = Phrase("Approved for “{title}”: {rules}", "已批准「{title}」：{rules}")


def grant_commands(db: Database) -> list[Command]:
    return [Command("grant", "", SUMMARY, Right.BUILD, lambda call: db.run(_grant, call))]


def _grant(tx: Transaction, call: Call) -> Said:
    if isinstance(call.person, Delegate):
        raise Forbidden("needs_a_person", "Only a person may widen access.", "Ask one to /grant.")
    named, _, seal = call.arguments.partition(" ")
    waiting = [
        each
        for each in artifacts.of_room(tx, call.room.id)
        if named in ("", each.id) and catalog.load(tx, each.id).held
    ]
    if not waiting:
        raise Conflict("nothing_to_grant", "No access waits for approval.")
    artifact, language = max(waiting, key=lambda each: each.updated_at), call.room.language
    rules = holding.listed(holding.grant(tx, artifact, seal.strip()), language)
    return call.reply(GRANTED(language, title=artifact.title, rules=rules), artifact_id=artifact.id)
