"""Commands that build and change artifacts. They work with any model, as none needs a tool."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from greenroom.access.permissions import Right
from greenroom.core.errors import Conflict, Invalid
from greenroom.core.events import Said
from greenroom.core.ids import derived_id
from greenroom.core.phrase import Phrase, clip
from greenroom.core.records import Artifact, Language
from greenroom.core.requests import NewArtifact
from greenroom.rooms.commands import Call, Command
from greenroom.rooms.conversation import Conversation
from greenroom.studio.notices import TITLE_CHARS
from greenroom.studio.service import Studio
from greenroom.studio.vertical import Part

BUILDING = Phrase("Building “{title}”…", "正在生成「{title}」…")
BLANK = Phrase("“{title}” is on the stage, ready to edit.", "「{title}」已放上舞台，可以编辑了。")
CHANGING = Phrase("Changing “{title}”…", "正在修改「{title}」…")
RETHEMING = Phrase("Changing the theme of “{title}”…", "正在修改「{title}」的主题…")
UNDONE = Phrase("“{title}” is as it was before.", "「{title}」已恢复到修改之前。")

# Talk on another subject would mislead the model, so it is read only if the topic points to it.
ABOUT_THE_TALK = re.compile(
    r"\b(?:we|you)(?:['’]ve| have| just)* (?:agreed|covered|decided|discussed|said|talked)\b"
    r"|\b(?:our|this|the) (?:above|chat|conversation|discussion)\b"
    r"|^(?:\w+ ){0,2}(?:this|that|it)(?: up)?(?:\W*$|,| in\b| for\b)"
    r"|^以上|上面|上述|刚才|以上的?(?:内容|讨论)|我们的?(?:讨论|对话|聊)",
    re.IGNORECASE,
)
# A bare number names a part, unless it counts something: "3 points only".
TARGET = re.compile(
    r"(?:(?P<theme>theme\b|主题)"
    r"|(?:slide |scene |#|第|(?!\d+ (?:more|bullets|cards|columns|lines|points|steps|words)\b))"
    r"(?P<number>\d{1,4})(?:[页张]|(?=[\s:：,，])))"
    r"[\s:：,，]*",
    re.IGNORECASE,
)
ABOUT_THE_THEME = re.compile(
    r"(?:(?:change|switch) the theme\b.*|(?:use|try|switch to) [\w -]{1,30} theme"
    r"|make it dark(?:er)?|[换改用].{0,8}主题)\W*",
    re.IGNORECASE,
)
EDIT_HINT = "Write /edit 2 make it shorter, or /edit theme dark and calm."


def stage_commands(studio: Studio, conversation: Conversation) -> list[Command]:
    creating = [
        Command(
            vertical.manifest.name,
            "<topic>",
            _summary(vertical.manifest.summary),
            Right.BUILD,
            partial(_create, studio, conversation, vertical.manifest.name),
        )
        for vertical in studio.verticals
    ]
    edit = Phrase(
        "Change the selected part, a numbered one or the theme", "修改所选部分、指定页或主题"
    )
    retry = Phrase("Build again the parts that failed", "重新生成失败的部分")
    undo = Phrase("Take back the last /edit", "撤销上一次 /edit")
    return [
        *creating,
        Command("edit", "[number | theme] <change>", edit, Right.BUILD, partial(_edit, studio)),
        Command("undo", "", undo, Right.BUILD, partial(_undo, studio)),
        Command("retry", "", retry, Right.BUILD, partial(_retry, studio)),
    ]


def _summary(summary: Mapping[Language, str]) -> Phrase:
    return Phrase(summary["en"], summary.get("zh", summary["en"]))


async def _create(studio: Studio, conversation: Conversation, vertical: str, call: Call) -> Said:
    order = NewArtifact(vertical=vertical, brief=call.arguments)
    if call.arguments and (call.message.quote or ABOUT_THE_TALK.search(call.arguments)):
        order.source = await conversation.recent(call.person, call.room.id, call.message.reply_to)
    artifact = await studio.create(call.person, call.room.id, order, derived_id(call.message.id))
    return _about(call, BUILDING if call.arguments else BLANK, artifact.title, artifact.id)


async def _edit(studio: Studio, call: Call) -> Said:
    artifact = await studio.pick(call.person, call.room.id, None, call.message.selection)
    part, instruction = _target(call, await studio.parts(call.person, artifact.id))
    if not instruction:
        raise Invalid("no_instruction", "Say what to change.", EDIT_HINT)
    if part and part.status != "ready":
        hint = "Wait for it." if artifact.status == "building" else "Build it first with /retry."
        raise Conflict("unfinished_part", f"“{part.title}” is not written yet.", hint)
    part_id = part.id if part else None
    key = derived_id(call.message.id, "revise")
    await studio.revise(call.person, artifact.id, part_id, instruction, key)
    return _about(call, CHANGING if part else RETHEMING, (part or artifact).title, artifact.id)


async def _undo(studio: Studio, call: Call) -> Said:
    artifact = await _named(studio, call)
    await studio.undo_revision(call.person, artifact.id)
    return _about(call, UNDONE, artifact.title, artifact.id)


async def _retry(studio: Studio, call: Call) -> Said:
    artifact = await _named(studio, call)
    await studio.retry(call.person, artifact.id)
    return _about(call, BUILDING, artifact.title, artifact.id)


async def _named(studio: Studio, call: Call) -> Artifact:
    named, selection = call.arguments or None, call.message.selection
    return await studio.pick(call.person, call.room.id, named, selection)


def _target(call: Call, parts: Sequence[Part]) -> tuple[Part | None, str]:
    """The part to change, or none for the theme, and the instruction."""
    if not parts:
        raise Conflict("no_parts", "There is nothing to change yet.")
    if found := TARGET.match(call.arguments):
        instruction = call.arguments[found.end() :]
        if found["theme"]:
            return None, instruction
        if not 1 <= int(found["number"]) <= len(parts):
            raise Invalid("no_such_part", f"Its parts are numbered 1 to {len(parts)}.", EDIT_HINT)
        return parts[int(found["number"]) - 1], instruction
    if ABOUT_THE_THEME.fullmatch(call.arguments):
        return None, call.arguments
    selection = call.message.selection
    for part in parts:
        if selection and part.id == selection.part_id:
            return part, call.arguments
    raise Invalid("no_selection", "Select a part on the stage, or give its number.", EDIT_HINT)


def _about(call: Call, phrase: Phrase, title: str, artifact_id: str) -> Said:
    text = phrase(call.room.language, title=clip(title, TITLE_CHARS))
    return call.reply(text, artifact_id=artifact_id)
