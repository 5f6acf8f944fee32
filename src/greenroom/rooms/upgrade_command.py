"""`/upgrade`, which works with any model, as it needs no tool."""

from greenroom.access.permissions import Right
from greenroom.core.events import Said
from greenroom.core.ids import derived_id
from greenroom.core.phrase import Phrase, clip
from greenroom.rooms.commands import Call, Command
from greenroom.studio.notices import TITLE_CHARS
from greenroom.studio.service import Studio
from greenroom.studio.upgrading import Upgrades

SUMMARY = Phrase("Bring what is on stage up to its newest schema", "把舞台上的内容升级到最新结构")
UPGRADING = Phrase("Upgrading “{title}”…", "正在升级「{title}」…")


def upgrade_command(studio: Studio, upgrades: Upgrades) -> Command:
    async def upgrade(call: Call) -> Said:
        named, selection = call.arguments or None, call.message.selection
        artifact = await studio.pick(call.person, call.room.id, named, selection)
        await upgrades.begin(call.person, artifact.id, derived_id(call.message.id, "upgrade"))
        text = UPGRADING(call.room.language, title=clip(artifact.title, TITLE_CHARS))
        return call.reply(text, artifact_id=artifact.id)

    return Command("upgrade", "", SUMMARY, Right.BUILD, upgrade)
