"""The tables of agents that reach beyond the room."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Table, Text

from greenroom.store.tables.base import belongs_to, metadata

setups = Table(
    "setups",
    metadata,
    Column("id", Text, primary_key=True),
    Column("setup", JSON, nullable=False),
)

threads = Table(
    "threads",
    metadata,
    belongs_to("room_id", "rooms", key=True),
    Column("agent_id", Text, primary_key=True),
    belongs_to("setup_id", "setups", index=True),
    Column("thread", JSON, nullable=False),
)

# A row that outlives its process is a turn that was cut off.
errands = Table(
    "errands",
    metadata,
    Column("message_id", Text, primary_key=True),
    belongs_to("room_id", "rooms", index=True),
    Column("round_id", Text, nullable=False),
    Column("agent_id", Text, nullable=False),
    Column("setup_id", Text, nullable=False),
    # Its reply so far.
    Column("draft", JSON(none_as_null=True)),
)

# The log of decisions, which outlasts the room and the agent.
approvals = Table(
    "approvals",
    metadata,
    Column("id", Text, primary_key=True),
    Column("room_id", Text, nullable=False),
    Column("waiting", Boolean, nullable=False, index=True),
    Column("approval", JSON, nullable=False),
)

allowances = Table(
    "allowances",
    metadata,
    Column("id", Text, primary_key=True),
    belongs_to("room_id", "rooms", index=True),
    belongs_to("setup_id", "setups", index=True),
    Column("scope", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
)

workers = Table(
    "workers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("token_hash", Text, nullable=False, unique=True),
    Column("worker", JSON, nullable=False),
)
