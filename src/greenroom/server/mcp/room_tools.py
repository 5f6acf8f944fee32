"""Tools for a room's conversation."""

from typing import Any

from pydantic import Field

from greenroom.access import approvals
from greenroom.access.pace import Pace
from greenroom.access.permissions import Right, enter
from greenroom.core import limits
from greenroom.core.errors import Invalid
from greenroom.core.events import Said
from greenroom.core.ids import new_id, now_ms
from greenroom.core.records import Language, Message, Mode, Name, Persona
from greenroom.core.requests import NewRoom, OpenRoom, Post
from greenroom.core.wire import Json, Text, Wire
from greenroom.rooms import inbox, transcripts
from greenroom.server.mcp.tool import USUAL_WAIT, Call, InRoom, Seconds, Tool
from greenroom.store import messages, rooms
from greenroom.store.database import Transaction

_SHOWN = {"id", "role", "author", "agent_id", "text", "round_id", "artifact_id", "error", "files"}
_turn_posts = Pace(limits.TURN_POSTS)


class Opening(Wire):
    name: Name
    mode: Mode = "sequential"
    language: Language = Field("en", description="Of its notices and its default cast.")


class Reading(Wire):
    limit: int = Field(30, ge=1, le=limits.PAGE_MESSAGES.most)
    before: Text | None = Field(None, description="A message's id, for those ahead of it.")
    after: Text | None = Field(None, description="A message's id, for those that follow it.")


class Note(Wire):
    text: Text


class Saying(Note):
    reply_to: Name | None = Field(None, description="The id of a message to quote.")
    client_id: Name | None = Field(None, description="Posting the same one again adds nothing.")
    wait: Seconds = USUAL_WAIT


class Awaiting(Wire):
    message_id: Text = Field(description="As room_post gave it.")
    wait: Seconds = USUAL_WAIT


async def _list(call: Call) -> Json:
    return {"rooms": [_room(each) for each in await call.app.rooms.of_person(call.caller.person)]}


async def _create(call: Call) -> Json:
    new = NewRoom(**dict(call.parsed(Opening)))
    return _room(await call.app.rooms.create(call.caller.person, new))


async def _read(call: Call) -> Json:
    wanted = dict(call.parsed(Reading))
    page = await call.app.db.run(transcripts.page, call.caller.person, await call.room(), **wanted)
    return {
        "messages": [_message(each) for each in page.messages],
        "hasMore": page.has_more,
        "hasNewer": page.has_newer,
    }


async def _post(call: Call) -> Json:
    saying, room_id = call.parsed(Saying), await call.room(making=True)
    post = Post(text=saying.text, reply_to=saying.reply_to, client_id=saying.client_id)
    posted = await call.app.conversation.post(call.caller.person, room_id, post)
    return await _outcome(call, room_id, posted.id, saying.wait)


async def _wait(call: Call) -> Json:
    awaiting = call.parsed(Awaiting)
    return await _outcome(call, await call.room(), awaiting.message_id, awaiting.wait)


async def _outcome(call: Call, room_id: str, message_id: str, seconds: float) -> Json:
    def look(tx: Transaction) -> Json:
        most = limits.PAGE_MESSAGES.most
        page = transcripts.page(tx, call.caller.person, room_id, most, after=message_id)
        replies = [each for each in page.messages if each.round_id == message_id]
        return {
            "id": message_id,
            "roomId": room_id,
            "status": _status(tx, room_id, message_id),
            "replies": [_message(each) for each in replies],
        }

    async def over() -> bool:
        return await call.app.db.run(_status, room_id, message_id) != "working"

    await call.wait(room_id, seconds, over)
    outcome = await call.app.db.run(look)
    if outcome["status"] == "done" and all("error" in each for each in outcome["replies"] or [{}]):
        return outcome | {"ok": False}
    return outcome


def _status(tx: Transaction, room_id: str, message_id: str) -> str:
    if inbox.state_of(tx, room_id, message_id) is None:
        return "done"
    asks = any(each.round_id == message_id for each in approvals.waiting(tx, room_id))
    return "needs_a_person" if asks else "working"


async def _note(call: Call) -> Json:
    """The agent's own message, so it begins no round and is never a command."""
    text, room_id = call.parsed(Note).text.strip(), await call.room()
    agent = call.caller.agent
    assert agent
    limits.MESSAGE_CHARS.check(len(text))
    if not text:
        raise Invalid("empty_message", "The message is empty.")
    _turn_posts.check(f"{room_id} {agent.id}")

    def add(tx: Transaction, said: Said) -> Json:
        enter(tx, call.caller.person, room_id, Right.TALK)
        rooms.get(tx, room_id, lock=True).check_open()
        messages.add(tx, room_id, said)
        return {"id": said.id, "roomId": room_id}

    return await call.app.db.run(add, _said_by(agent, text))


def _said_by(agent: Persona, text: str) -> Said:
    look: dict[str, Any] = {"author": agent.name, "avatar": agent.avatar, "color": agent.color}
    return Said(
        id=new_id(), role="agent", text=text, agent_id=agent.id, created_at=now_ms(), **look
    )


def _room(room: OpenRoom) -> Json:
    cast = [{"id": each.id, "name": each.name, "title": each.title} for each in room.cast]
    return room.model_dump(include={"id", "name", "role", "mode", "archived"}) | {"cast": cast}


def _message(message: Message) -> Json:
    shown = message.model_dump(mode="json", include=_SHOWN, exclude_defaults=True)
    return shown | {"time": message.when}


ROOM_TOOLS = (
    Tool(
        name="room_list",
        description="List the rooms that you may enter, with their agents. The latest is first.",
        run=_list,
        reads=True,
    ),
    Tool(
        name="room_read",
        description="Read a room's latest messages, oldest first.",
        shapes=(InRoom, Reading),
        run=_read,
        reads=True,
    ),
)

OUTSIDERS_TOOLS = (
    Tool(
        name="room_create",
        description="Open a new room with the default cast.",
        shapes=(Opening,),
        run=_create,
        needs=Right.MANAGE,
    ),
    Tool(
        name="room_post",
        description="Post a message in a room, and wait for its agents' replies. `@name` "
        "addresses one, and `/help` lists the commands. `status` is `done`, `working` (go on "
        "with room_wait) or `needs_a_person` (an agent waits for someone's approval).",
        shapes=(InRoom, Saying),
        run=_post,
        needs=Right.TALK,
    ),
    Tool(
        name="room_wait",
        description="Go on waiting for the replies to a message.",
        shapes=(InRoom, Awaiting),
        run=_wait,
        reads=True,
    ),
)

TURN_TOOLS = (
    Tool(
        name="room_post",
        description="Post a note in the room while you work. Nobody answers it, and a command or "
        "an @name in it does nothing. Your reply is posted without this tool.",
        shapes=(InRoom, Note),
        run=_note,
        needs=Right.TALK,
    ),
)
