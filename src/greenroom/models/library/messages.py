"""Prompts and replies in pydantic-ai's terms."""

from collections.abc import Sequence

from pydantic_ai.messages import (
    CachePoint,
    ModelMessage,
    ModelRequest,
    ModelResponse,
    SystemPromptPart,
    ToolCallPart,
    ToolReturnPart,
    UserContent,
    UserPromptPart,
)

from greenroom.models.llm import Exchange, Prompt, Reply, ToolCall


def to_messages(
    prompt: Prompt, exchanges: Sequence[Exchange], *, breakpoints: bool
) -> list[ModelMessage]:
    rules = [SystemPromptPart(prompt.rules)] if prompt.rules.strip() else []
    messages: list[ModelMessage] = [
        ModelRequest([*rules, UserPromptPart(_content(prompt, breakpoints))])
    ]
    for exchange in exchanges:
        results = [
            ToolReturnPart(call.name, result or "(empty)", call.id)
            for call, result in zip(exchange.reply.calls, exchange.results, strict=True)
        ]
        messages += [_response(exchange.reply), ModelRequest(results)]
    return messages


def _content(prompt: Prompt, breakpoints: bool) -> str | list[UserContent]:
    """A cache with breakpoints matches whole blocks; any other matches the leading text."""
    context = [piece for piece in prompt.context if piece.strip()]  # Empty blocks are refused.
    task = [prompt.task] if prompt.task.strip() else []
    if breakpoints and context:
        return [*(f"{piece}\n\n" for piece in context), CachePoint(), *task]
    return "\n\n".join(context + task)


def _response(reply: Reply) -> ModelResponse:
    if isinstance(reply.native, ModelResponse):
        return reply.native
    return ModelResponse([ToolCallPart(call.name, call.arguments, call.id) for call in reply.calls])


def to_reply(response: ModelResponse) -> Reply:
    calls = [
        ToolCall(
            part.tool_call_id,
            part.tool_name,
            part.args if isinstance(part.args, str) and part.args else part.args_as_json_str(),
        )
        for part in response.tool_calls
    ]
    return Reply(calls, truncated=response.finish_reason == "length", native=response)
