"""What is sent for a call: its messages, tools, output format and settings."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Any, cast

from pydantic import BaseModel
from pydantic_ai.messages import ModelMessage, ModelResponse, TextPart
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from greenroom.models.call import Call
from greenroom.models.endpoints import Endpoint
from greenroom.models.library.messages import to_messages
from greenroom.models.vendors import EMBEDDED, Structure

# Thinking counts against the limit, and would use up a short one before the first word.
THINKING_TOKENS = 8000


def messages(
    model: Model, endpoint: Endpoint, call: Call, structure: Structure
) -> list[ModelMessage]:
    prompt = call.prompt
    if call.schema and structure != "schema":
        # After the task, where it leaves the shared prefix alone.
        schema = json.dumps(_json_schema(call.schema), ensure_ascii=False, separators=(",", ":"))
        ask = f"Reply with one JSON object and nothing else. It must fit this schema:\n{schema}"
        prompt = replace(prompt, task=f"{prompt.task}\n\n{ask}")
    sent = to_messages(prompt, call.exchanges, breakpoints=_has_breakpoints(model))
    if prompt.opening and endpoint.vendor is EMBEDDED and not call.tools:
        sent.append(ModelResponse([TextPart(prompt.opening)]))  # llama.cpp continues it.
    return sent


def parameters(call: Call, structure: Structure) -> ModelRequestParameters:
    if call.schema and structure != "prompt":
        return ModelRequestParameters(
            output_mode="native" if structure == "schema" else "prompted",
            output_object=OutputObjectDefinition(_json_schema(call.schema), "reply"),
            prompted_output_template=False,
        )
    return ModelRequestParameters(
        function_tools=[
            ToolDefinition(
                name=tool.name,
                description=tool.description,
                parameters_json_schema=tool.parameters,
                strict=False,
            )
            for tool in call.tools
        ]
    )


def settings(model: Model, endpoint: Endpoint, call: Call) -> ModelSettings:
    chosen: dict[str, Any] = {"max_retries": 0}
    if call.max_tokens:
        thinks = model.profile.get("supports_thinking") and not endpoint.vendor.small
        chosen["max_tokens"] = call.max_tokens + (THINKING_TOKENS if thinks else 0)
    body = endpoint.vendor.body | ({} if call.schema else endpoint.vendor.chat_body)
    if call.prompt.decisive and endpoint.vendor is EMBEDDED:
        body |= {"temperature": 0, "dry_multiplier": 0}
    if body and call.vendor_options:
        chosen["extra_body"] = body
    if _has_breakpoints(model):
        # The task differs from call to call, so it is worth caching only within a tool loop.
        chosen["cache"] = {"messages": bool(call.exchanges)}
    tools_or_thinking = model.profile.get("openai_chat_function_tools_require_reasoning_off")
    if call.tools and tools_or_thinking and endpoint.vendor.id == "openai-chat":
        chosen["thinking"] = False
    return cast(ModelSettings, chosen)


def _has_breakpoints(model: Model) -> bool:
    return bool(model.profile.get("supports_cache"))


@lru_cache(maxsize=256)
def _json_schema(schema: type[BaseModel]) -> dict[str, Any]:
    return schema.model_json_schema()
