"""A loopback provider that speaks all four formats from a script, and keeps what it is sent."""

import asyncio
import json
from dataclasses import dataclass, field

from aiohttp import web


@dataclass
class Says:
    text: str = "Hello there."
    thinking: str = ""
    calls: list[tuple[str, dict]] = field(default_factory=list)
    truncated: bool = False
    pause: float = 0
    """Seconds before each event."""


@dataclass
class Refuses:
    status: int
    message: str = "No."
    headers: dict = field(default_factory=dict)


@dataclass
class Sends:
    """Exactly these events. An `asyncio.Event` among them holds the stream until it is set."""

    events: list


def chunk(delta, finish=None):
    return {
        "id": "c1",
        "object": "chat.completion.chunk",
        "created": 1,
        "model": "",
        "choices": [{"index": 0, "delta": delta, "finish_reason": finish}],
    }


def halves(text):
    return [piece for piece in (text[: len(text) // 2], text[len(text) // 2 :]) if piece]


def chat_events(says, model):
    if says.thinking:
        yield chunk({"role": "assistant", "reasoning_content": says.thinking})
    for piece in halves(says.text):
        yield chunk({"content": piece})
    for index, (name, arguments) in enumerate(says.calls):
        function = {"name": name, "arguments": json.dumps(arguments)}
        call = {"index": index, "id": f"call_{index}", "type": "function", "function": function}
        yield chunk({"tool_calls": [call]})
    yield chunk({}, "length" if says.truncated else "tool_calls" if says.calls else "stop")
    usage = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}
    usage["prompt_tokens_details"] = {"cached_tokens": 60}
    yield chunk({}) | {"choices": [], "usage": usage}


def anthropic_events(says, model):
    usage = {"input_tokens": 40, "cache_read_input_tokens": 60, "output_tokens": 1}
    message = {"id": "m1", "type": "message", "role": "assistant", "model": model, "content": []}
    yield {"type": "message_start", "message": message | {"usage": usage}}
    blocks = []
    if says.thinking:
        deltas = [
            {"type": "thinking_delta", "thinking": says.thinking},
            {"type": "signature_delta", "signature": "c2lnbmVk"},
        ]
        blocks.append(({"type": "thinking", "thinking": "", "signature": ""}, deltas))
    deltas = [{"type": "text_delta", "text": piece} for piece in halves(says.text)]
    blocks.append(({"type": "text", "text": ""}, deltas))
    for index, (name, arguments) in enumerate(says.calls):
        deltas = [
            {"type": "input_json_delta", "partial_json": piece}
            for piece in halves(json.dumps(arguments))
        ]
        blocks.append(({"type": "tool_use", "id": f"t{index}", "name": name, "input": {}}, deltas))
    for index, (block, deltas) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        for delta in deltas:
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    reason = "max_tokens" if says.truncated else "tool_use" if says.calls else "end_turn"
    yield {
        "type": "message_delta",
        "delta": {"stop_reason": reason},
        "usage": {"output_tokens": 20},
    }
    yield {"type": "message_stop"}


def responses_events(says, model):
    response = {"id": "r1", "object": "response", "created_at": 1, "model": model, "output": []}
    yield {"type": "response.created", "response": response | {"status": "in_progress"}}
    items = []
    if says.thinking:
        summary = [{"type": "summary_text", "text": says.thinking}]
        items.append(
            {"type": "reasoning", "id": "rs_1", "summary": summary, "encrypted_content": "c2lnbmVk"}
        )
    content = [{"type": "output_text", "text": says.text, "annotations": []}]
    items.append({"type": "message", "id": "msg_1", "role": "assistant", "content": content})
    for index, (name, arguments) in enumerate(says.calls):
        call = {"id": f"fc_{index}", "call_id": f"call_{index}", "name": name}
        items.append({"type": "function_call", "arguments": json.dumps(arguments), **call})
    for index, item in enumerate(items):
        place = {"output_index": index, "item_id": item["id"], "content_index": 0}
        empty = {key: type(item[key])() for key in ("content", "arguments") if key in item}
        yield {"type": "response.output_item.added", "item": item | empty, **place}
        for piece in halves(says.text if item["type"] == "message" else ""):
            yield {"type": "response.output_text.delta", "delta": piece, "logprobs": [], **place}
        for piece in halves(item.get("arguments", "")):
            yield {"type": "response.function_call_arguments.delta", "delta": piece, **place}
        yield {"type": "response.output_item.done", "item": item, **place}
    usage = {"input_tokens": 100, "output_tokens": 20, "total_tokens": 120}
    usage["input_tokens_details"] = {"cached_tokens": 60}
    usage["output_tokens_details"] = {"reasoning_tokens": 0}
    status = "incomplete" if says.truncated else "completed"
    if says.truncated:
        response["incomplete_details"] = {"reason": "max_output_tokens"}
    response |= {"status": status, "output": items, "usage": usage}
    yield {"type": f"response.{status}", "response": response}


def google_events(says, model):
    parts = [{"text": says.thinking, "thought": True}] if says.thinking else []
    parts += [{"text": piece} for piece in halves(says.text)]
    parts += [
        {"functionCall": {"name": name, "args": arguments}, "thoughtSignature": "c2lnbmVk"}
        for name, arguments in says.calls
    ]
    usage = {"promptTokenCount": 100, "cachedContentTokenCount": 60, "candidatesTokenCount": 20}
    for part in parts:
        candidate = {"content": {"role": "model", "parts": [part]}}
        if part is parts[-1]:
            candidate["finishReason"] = "MAX_TOKENS" if says.truncated else "STOP"
        yield {"candidates": [candidate], "modelVersion": model, "usageMetadata": usage}


FORMATS = {
    "/chat/completions": chat_events,
    "/v1/messages": anthropic_events,
    "/responses": responses_events,
    ":streamGenerateContent": google_events,
}


@dataclass
class Seen:
    path: str
    headers: dict
    body: dict


class StandIn:
    def __init__(self):
        self.script, self.seen, self.url = [], [], ""
        self.hung_up = asyncio.Event()
        self.app = web.Application()
        self.app.router.add_route("*", "/{path:.*}", self._answer)

    async def _answer(self, request):
        body = await request.json() if request.can_read_body else {}
        headers = {name.lower(): value for name, value in request.headers.items()}
        self.seen.append(Seen(request.path, headers, body))
        step = self.script.pop(0) if self.script else Says()
        if isinstance(step, web.Response):
            return step
        if isinstance(step, Refuses):
            error = {"error": {"message": step.message, "type": "error", "code": step.status}}
            return web.json_response(error, status=step.status, headers=step.headers)
        if request.method == "GET":
            return web.json_response(self._listing(request.path))
        try:
            return await self._stream(request, body, step)
        except asyncio.CancelledError:
            self.hung_up.set()
            raise

    @staticmethod
    def _listing(path):
        if "v1beta" not in path:
            return {"data": [{"id": "talker"}, {"id": "text-embedding-3"}]}
        methods = {"talker": "generateContent", "aqa": "generateAnswer"}
        return {
            "models": [
                {"name": f"models/{name}", "supportedGenerationMethods": [method]}
                for name, method in methods.items()
            ]
        }

    @staticmethod
    async def _stream(request, body, step):
        speak = next(events for end, events in FORMATS.items() if request.path.endswith(end))
        model = body.get("model") or request.path.split("/")[-1].split(":")[0]
        response = web.StreamResponse(headers={"content-type": "text/event-stream"})
        await response.prepare(request)
        for event in step.events if isinstance(step, Sends) else speak(step, model):
            if isinstance(event, asyncio.Event):
                await event.wait()
                continue
            await asyncio.sleep(getattr(step, "pause", 0))
            name = f"event: {event['type']}\n" if "type" in event else ""
            await response.write(f"{name}data: {json.dumps(event)}\n\n".encode())
        return response
