"""From a request of the chat protocol to the scene of a round."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from greenroom.core import limits
from greenroom.core.boards import Board
from greenroom.core.default_cast import default_cast
from greenroom.core.errors import Invalid
from greenroom.core.ids import new_id, now_ms
from greenroom.core.phrase import clip, language_of
from greenroom.core.records import Message, Performed, Person, Persona, Room, Topic
from greenroom.core.wire import Json, storable
from greenroom.rooms import acting
from greenroom.rooms.scene import Scene
from greenroom.server.compat.chat_request import ChatMessage, ChatRequest, DirectorState
from greenroom.studio.vertical import Showing

# Where a scene keeps what learners see, in the reference's documents and in ours. Keys and
# explanations are not among them.
SHOWN = (
    *("title", "description", "keyPoints", "content", "canvas", "slide", "elements", "paragraphs"),
    *("runs", "text", "latex", "code", "labels", "rows", "data", "alt", "instructions"),
    *("questions", "question", "prompt", "options", "label"),
)
DEEPEST, ELEMENT_CHARS, GIST_CHARS = 12, 80, 400


def scene_of(
    request: ChatRequest, asker: Person, known: Sequence[Persona], max_turns: int, window: int
) -> Scene:
    """`known` are the agents that an id may name, besides the defaults and the request's own."""
    state, store, config = request.director_state, request.store_state, request.config
    said = [each for each in request.messages if each.role != "system" and each.text.strip()]
    words = "".join([config.discussion_topic, *(each.text for each in said[-1:])])
    language = language_of(words)
    cast = _cast(request, [*known, *default_cast(language)])
    asker = asker.model_copy(update={"name": request.user_profile.nickname or asker.name})
    shown = next((each for each in store.scenes if each.get("id") == store.current_scene_id), {})
    earlier, cue, turns = _split(request, [_message(each, asker, cast) for each in said[-window:]])
    if len(cast) == 1 and state.turn_count and (turns or not _asks_anew(state, earlier)):
        # The one agent has had its turn, whether or not the client lists it.
        taken = Message(id=new_id(), role="agent", text="", agent_id=cast[0].id, created_at=0)
        turns = [*turns, taken]
    name = _words(store.stage.get("name")) or "Lesson"
    times = {"created_at": now_ms(), "updated_at": now_ms()}
    return Scene(
        room=Room(
            id="", name=name, mode="directed", language=language, cast=cast, archived=False, **times
        ),
        asker=asker,
        cue=cue or _opening(request, asker, _words(shown.get("title")) or name),
        earlier=earlier,
        turns=turns,
        max_turns=len(turns) + (config.max_turns or max_turns) - state.turn_count,
        trigger=None if state.turn_count else config.trigger_agent_id,
        board=_board(request),
        showing=_showing(request, shown, cue is not None),
        on_slide=shown.get("type") == "slide",
        profile=request.user_profile,
    )


def _cast(request: ChatRequest, known: Sequence[Persona]) -> list[Persona]:
    own = [config.as_persona() for config in request.config.agent_configs]
    by_id = {persona.id: persona for persona in [*known, *own]}
    ids = request.config.agent_ids or ["default-1"]
    for unknown in (agent_id for agent_id in ids if agent_id not in by_id):
        hint = "Describe it in config.agentConfigs, or use default-1 to default-6."
        raise Invalid("no_such_agent", f"There is no agent with the id “{unknown}”.", hint)
    return [by_id[agent_id] for agent_id in dict.fromkeys(ids)]


def _message(given: ChatMessage, asker: Person, cast: Sequence[Persona]) -> Message:
    limits.MESSAGE_CHARS.check(len(given.text))
    name = clip(given.metadata.sender_name, limits.NAME_CHARS.most)
    message = Message(id=new_id(), role="user", text=given.text, created_at=now_ms())
    if given.is_human:
        return message.model_copy(update={"author": name or asker.name})
    ids, names = {p.name: p.id for p in cast}, {p.id: p.name for p in cast}
    agent_id = given.metadata.agent_id or (ids.get(name, name) if name else cast[0].id)
    speaker = {"role": "agent", "agent_id": agent_id, "author": name or names.get(agent_id, "AI")}
    return message.model_copy(update=speaker)


def _split(
    request: ChatRequest, said: list[Message]
) -> tuple[list[Message], Message | None, list[Message]]:
    """What came before the cue, the cue if a person gave it, and the turns taken since."""
    state = request.director_state
    asked = max((index for index, each in enumerate(said) if each.role == "user"), default=-1)
    since = said[asked + 1 :]
    if not state.turn_count:
        if asked < 0 or (since and request.config.discussion_topic):
            return said, None, []
        return said[:asked] + since, said[asked], []
    if asked >= 0:
        return said[:asked], said[asked], since
    summarised = [
        Message(
            id=new_id(),
            role="agent",
            text=turn.content_preview,
            author=turn.agent_name,
            agent_id=turn.agent_id,
            created_at=now_ms(),
        )
        for turn in state.agent_responses[-limits.ROUND_TURNS.most :]
    ]
    return [], None, since or summarised


def _asks_anew(state: DirectorState, earlier: Sequence[Message]) -> bool:
    """Whether the cue comes after the last turn that the state counts."""
    last = "".join(turn.content_preview for turn in state.agent_responses[-1:])
    begins = "".join(last.rstrip(".…").split())
    replies = ("".join(each.text.split()) for each in earlier if each.role == "agent")
    return any(reply.startswith(begins) for reply in replies)


def _opening(request: ChatRequest, asker: Person, subject: str) -> Message:
    return Message(
        id=new_id(),
        role="user",
        text=request.config.discussion_topic or subject,
        author=asker.name,
        created_at=now_ms(),
        discussion=Topic(prompt=request.config.discussion_prompt),
    )


def _board(request: ChatRequest) -> Board:
    ledger = request.director_state.whiteboard_ledger
    limits.LEDGER_ACTIONS.check(len(ledger))
    record = [
        Performed(action_id=f"drawing-{number}", action_name=each.action_name, params=each.params)
        for number, each in enumerate(ledger, 1)
    ]
    drawings = acting.replayed(record).drawings
    return Board(open=request.store_state.whiteboard_open, drawings=drawings)


def _showing(request: ChatRequest, scene: Json, asked: bool) -> Showing:
    description = _words(scene, limits.ELEMENT_CHARS.most)
    if asked and (topic := request.config.discussion_topic):
        description += f"\nThe class is discussing: {topic}"
    showing = Showing(
        language=_words(request.store_state.stage.get("language")),
        description=description.strip(),
        gist=clip(description, GIST_CHARS),
        targets=["any CSS selector"] if scene.get("type") == "interactive" else [],
    )
    match scene:
        case {"content": {"canvas": {"elements": [*found]}}} | {"slide": {"elements": [*found]}}:
            elements = {_words(e.get("id")): e for e in found if isinstance(e, dict)}
            return replace(
                showing,
                elements={
                    name: _words([element.get("type"), element], ELEMENT_CHARS)
                    for name, element in elements.items()
                },
                videos=[name for name, each in elements.items() if each.get("type") == "video"],
            )
    return showing


def _words(value: object, most: int = limits.NAME_CHARS.most) -> str:
    """What a learner would read of some JSON, on one line and without its HTML."""
    marked = " ".join(_strings(value, DEEPEST))
    return storable(clip(html.unescape(re.sub(r"</?[a-z][^<>]*>", " ", marked)), most))


def _strings(value: object, depth: int) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif depth and isinstance(value, dict | list):
        for each in [value.get(key) for key in SHOWN] if isinstance(value, dict) else value:
            yield from _strings(each, depth - 1)
