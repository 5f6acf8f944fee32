"""A reply's parts as each API streams them. A `Say`'s hold comes among the events."""

import json
import re
from uuid import uuid4

from tests.support.model import Use


def messages(model, parts):
    usage = {"input_tokens": 10, "output_tokens": 10}
    head = {"id": _id("msg"), "type": "message", "role": "assistant", "model": model}
    yield {"type": "message_start", "message": head | {"content": [], "usage": usage}}
    for index, part in enumerate(parts):
        start = {"type": "content_block_start", "index": index}
        more = {"type": "content_block_delta", "index": index}
        if isinstance(part, Use):
            call = {"type": "tool_use", "id": _id("toolu"), "name": part.tool, "input": {}}
            yield start | {"content_block": call}
            arguments = json.dumps(part.arguments)
            yield more | {"delta": {"type": "input_json_delta", "partial_json": arguments}}
        else:
            yield start | {"content_block": {"type": "text", "text": ""}}
            for word in _words(part):
                yield _or_hold(word, more | {"delta": {"type": "text_delta", "text": word}})
        yield {"type": "content_block_stop", "index": index}
    reason = "tool_use" if _calls(parts) else "end_turn"
    yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}
    yield {"type": "message_stop"}


def responses(model, parts):
    head, output = {"id": _id("resp"), "object": "response", "created_at": 1, "model": model}, []
    yield {"type": "response.created", "response": head | {"status": "in_progress", "output": []}}
    for index, part in enumerate(parts):
        added = {"type": "response.output_item.added", "output_index": index}
        if isinstance(part, Use):
            item = _response_call(part)
            yield added | {"item": item}
        else:
            item = {"type": "message", "id": _id("msg"), "role": "assistant", "content": []}
            yield added | {"item": item}
            more = {"type": "response.output_text.delta", "item_id": item["id"]}
            more |= {"output_index": index, "content_index": 0}
            for word in _words(part):
                yield _or_hold(word, more | {"delta": word})
            text = {"type": "output_text", "text": part.text + part.then, "annotations": []}
            item = item | {"content": [text]}
        output.append(item | {"status": "completed"})
        yield {"type": "response.output_item.done", "output_index": index, "item": output[-1]}
    usage = {"input_tokens": 10, "output_tokens": 10, "total_tokens": 20}
    whole = head | {"status": "completed", "output": output, "usage": usage}
    yield {"type": "response.completed", "response": whole}


def chat_completions(model, parts):
    head = {"id": _id("chatcmpl"), "object": "chat.completion.chunk", "created": 1, "model": model}

    def chunk(delta, reason=None):
        return head | {"choices": [{"index": 0, "delta": delta, "finish_reason": reason}]}

    yield chunk({"role": "assistant", "content": ""})
    for say in (part for part in parts if not isinstance(part, Use)):
        for word in _words(say):
            yield _or_hold(word, chunk({"content": word}))
    for index, use in enumerate(_calls(parts)):
        function = {"name": use.tool, "arguments": json.dumps(use.arguments)}
        call = {"index": index, "id": _id("call"), "type": "function", "function": function}
        yield chunk({"tool_calls": [call]})
    usage = {"prompt_tokens": 10, "completion_tokens": 10, "total_tokens": 20}
    yield chunk({}, "tool_calls" if _calls(parts) else "stop") | {"usage": usage}
    yield "[DONE]"


BY_PATH = {"messages": messages, "responses": responses, "chat/completions": chat_completions}


def _response_call(use):
    """A tool within a namespace is named `namespace.tool`."""
    namespace, _, name = use.tool.rpartition(".")
    call = {"id": _id("fc"), "call_id": _id("call"), "name": name}
    call |= {"namespace": namespace} if namespace else {}
    if isinstance(use.arguments, str):
        return call | {"type": "custom_tool_call", "input": use.arguments}
    return call | {"type": "function_call", "arguments": json.dumps(use.arguments)}


def _words(say):
    before, after = (re.findall(r"\S+|\s+", text) for text in (say.text, say.then))
    return [*before, *filter(None, [say.hold]), *after]


def _or_hold(word, event):
    return event if isinstance(word, str) else word


def _calls(parts):
    return [part for part in parts if isinstance(part, Use)]


def _id(prefix):
    return f"{prefix}_{uuid4().hex}"
