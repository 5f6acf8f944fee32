"""Commands that open and close what collects data."""

from functools import partial

from greenroom.access.permissions import Right
from greenroom.core.errors import Invalid
from greenroom.core.events import Said
from greenroom.core.phrase import Phrase, clip
from greenroom.core.records import Artifact
from greenroom.rooms.commands import Call, Command
from greenroom.studio.data.publishing import Publishing, Reach, reach_of
from greenroom.studio.notices import TITLE_CHARS
from greenroom.studio.service import Studio

PUBLISHED = Phrase("“{title}” is open: <{url}>\n\n", "「{title}」已发布：<{url}>\n\n")
REACHES: dict[Reach, Phrase] = {
    "computer": Phrase(
        "The link works only on this computer. For a phone or for other people, the owner turns "
        "on Share; then /publish gives the new address.",
        "此链接目前只能在这台电脑上打开。如需手机或他人访问，请所有者开启「分享」，"
        "再用 /publish 获取新地址。",
    ),
    "network": Phrase(
        "Anyone on this network who has the link can open it, without signing in.",
        "同一网络中任何拿到链接的人都能打开，无需登录。",
    ),
    "internet": Phrase(
        "Anyone who has the link can open it from anywhere, without signing in.",
        "任何拿到链接的人都能在任何地方打开，无需登录。",
    ),
}
UNSERVED = Phrase(
    "“{title}” is open. Once `greenroom serve` is running, its link is `{path}` on that server.",
    "「{title}」已发布。运行 `greenroom serve` 后，可通过该服务器的 `{path}` 访问。",
)
CLOSED = Phrase(
    "“{title}” is closed. What it collected is kept, and /publish opens it again.",
    "「{title}」已关闭。已收集的数据仍会保留，/publish 可重新开放。",
)


def data_commands(studio: Studio, publishing: Publishing) -> list[Command]:
    publish = Phrase("Open a form or an app, and get its link", "发布表单或应用，并获取链接")
    close = Phrase("Stop a form or an app taking answers", "关闭表单或应用，不再接收提交")
    return [
        Command("publish", "", publish, Right.BUILD, partial(_publish, studio, publishing)),
        Command("close", "", close, Right.BUILD, partial(_close, studio, publishing)),
    ]


async def _publish(studio: Studio, publishing: Publishing, call: Call) -> Said:
    artifact, language = await _meant(studio, call), call.room.language
    link = await publishing.set_state(call.person, artifact.id, "open")
    title = clip(artifact.title, TITLE_CHARS)
    if addresses := publishing.addresses:
        text = PUBLISHED(language, title=title, url=link.url(addresses))
        text += REACHES[reach_of(addresses)](language)
    else:
        text = UNSERVED(language, title=title, path=link.path)
    return call.reply(text, artifact_id=artifact.id)


async def _close(studio: Studio, publishing: Publishing, call: Call) -> Said:
    artifact = await _meant(studio, call)
    await publishing.set_state(call.person, artifact.id, "closed")
    text = CLOSED(call.room.language, title=clip(artifact.title, TITLE_CHARS))
    return call.reply(text, artifact_id=artifact.id)


async def _meant(studio: Studio, call: Call) -> Artifact:
    """The one that is named; else the one that is open; else the last changed that collects."""
    if call.arguments:
        return await studio.pick(call.person, call.room.id, call.arguments, None)
    collecting = {each.manifest.name for each in studio.verticals if each.manifest.collects}
    staged = await studio.of_room(call.person, call.room.id)
    candidates = [each for each in staged if each.vertical in collecting]
    if not candidates:
        raise Invalid("no_data", "No form or app is on the stage.", "Try /form or /app.")
    selected = call.message.selection and call.message.selection.artifact_id
    return max(candidates, key=lambda each: (each.id == selected, each.updated_at))
