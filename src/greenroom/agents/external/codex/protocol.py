"""The parts that Greenroom reads of what `codex app-server generate-json-schema` describes."""

from typing import Any

from pydantic import Field

from greenroom.core.wire import Json, Text, Wire


class Greeting(Wire):
    user_agent: Text = ""


class Account(Wire):
    type: Text


class SignIn(Wire):
    account: Account | None = None
    requires_openai_auth: bool = False


class Model(Wire):
    model: Text
    display_name: Text = ""


class Models(Wire):
    data: list[Model]
    next_cursor: str | None = None


class Thread(Wire):
    id: Text
    name: Text | None = None
    preview: Text = ""
    updated_at: int | None = None
    """In seconds."""


class Threads(Wire):
    data: list[Thread]


class Trouble(Wire):
    message: Text = ""
    additional_details: Text | None = None
    codex_error_info: Any = None
    """A name, or an object whose one key is a name."""


class TurnState(Wire):
    id: str
    status: str = ""
    error: Trouble | None = None


class ChangeKind(Wire):
    type: str
    move_path: Text | None = None


class Change(Wire):
    path: Text
    kind: ChangeKind
    diff: Text = ""
    """Hunks for an update, but the file's whole text where it is added or deleted."""


class Aside(Wire):
    """A question that Codex does not stop for. The answer reaches it as a message."""

    title: Text
    options: list[Text] | None = None


class Item(Wire):
    """Anything in a turn. Its type says which fields it has."""

    id: Text
    type: str
    status: str | None = None
    text: Text = ""
    questions: list[Aside] | None = None
    command: Text = ""
    cwd: Text | None = None
    command_actions: list[Json] = []
    aggregated_output: Text | None = None
    exit_code: int | None = None
    changes: list[Change] = []
    server: Text = ""
    tool: Text = ""
    arguments: Any = None
    result: Any = None
    error: Trouble | None = None
    query: Text = ""
    action: Json | None = None
    path: Text = ""
    prompt: Text | None = None
    revised_prompt: Text | None = None
    agent_path: Text = ""


class PlanStep(Wire):
    step: Text
    status: str


class Notice(Wire):
    """The parameters of any notification that Greenroom acts on."""

    turn: TurnState | None = None
    item: Item | None = None
    item_id: Text = ""
    delta: Text = ""
    plan: list[PlanStep] = []
    explanation: Text | None = None
    error: Trouble | None = None
    request_id: int | str | None = None


class Option(Wire):
    label: Text
    description: Text = ""


class Question(Wire):
    id: str
    question: Text
    options: list[Option] | None = None
    is_secret: bool = False


class Wish(Wire):
    """The parameters of any request that Codex makes."""

    thread_id: str | None = None
    turn_id: str | None = None
    item_id: Text | None = None
    kind: str = "command"
    command: Text | None = None
    cwd: Text | None = None
    reason: Text | None = None
    network_approval_context: Json | None = None
    additional_permissions: Json | None = None
    grant_root: Text | None = None
    permissions: Json = {}
    questions: list[Question] = []
    server_name: Text = ""
    mode: str = ""
    message: Text = ""
    requested_schema: Json = {}
    meta: Json | None = Field(default=None, alias="_meta")
