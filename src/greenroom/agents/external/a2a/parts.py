"""The parts of A2A messages, as text and files."""

import json
from collections.abc import Iterable
from fnmatch import fnmatchcase

from a2a.helpers import get_data_parts
from a2a.types import AgentCard, Part

from greenroom.agents.external.adapter import Task


def text_of(parts: Iterable[Part], between: str = "\n\n") -> str:
    """Structured data is shown as JSON. Files are left out."""
    return between.join(filter(None, map(_text, parts)))


def is_file(part: Part) -> bool:
    return part.WhichOneof("content") in ("raw", "url")


def parts_of(task: Task, card: AgentCard) -> list[Part]:
    """A file goes only if the card takes its type, as one refusal would cost the whole turn."""
    modes = [*card.default_input_modes, *(m for skill in card.skills for m in skill.input_modes)]
    sent = [file for file in task.files if _takes(modes, file.media_type)]
    text = task.prompt
    if left := [file.name for file in task.files if file not in sent]:
        text += f"\n\n(These files are not sent, as you do not take them: {', '.join(left)}.)"
    files = (Part(raw=each.data, filename=each.name, media_type=each.media_type) for each in sent)
    return [Part(text=text), *files]


def _takes(modes: list[str], media_type: str) -> bool:
    """Plain text alone means messages, not files."""
    if set(modes) <= {"text", "text/plain"}:
        return not modes
    return any(mode == "file" or fnmatchcase(media_type, mode.lower()) for mode in modes)


def _text(part: Part) -> str:
    if not part.HasField("data"):
        return part.text
    [data] = get_data_parts([part])
    return f"\n```json\n{json.dumps(_whole(data), indent=2, ensure_ascii=False)}\n```\n"


def _whole(value: object) -> object:
    """Protobuf makes a float of every number, and an order number should not end in `.0`."""
    if isinstance(value, dict):
        return {key: _whole(each) for key, each in sorted(value.items())}
    if isinstance(value, list):
        return [_whole(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
