"""The tables of relationships."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Index, Integer, Table, Text

from greenroom.store.tables.base import belongs_to, metadata

# A room that has no row here is from an earlier release, and its universe has yet to be read.
graphs = Table(
    "graphs",
    metadata,
    belongs_to("room_id", "rooms", key=True),
    # New with each change of the room's relationships, so that a copy in memory can be checked.
    Column("stamp", Text, nullable=False),
)

# A room's relationships as its universe file gives them. They would make each new stamp slow.
declarations = Table(
    "declarations",
    metadata,
    belongs_to("room_id", "rooms", key=True),
    Column("edges", JSON, nullable=False),
)

relationships = Table(
    "relationships",
    metadata,
    belongs_to("room_id", "rooms", key=True),
    Column("source", Text, primary_key=True),
    Column("target", Text, primary_key=True),
    Column("types", JSON, nullable=False),
    # By name, `[value, confidence, volatility]` as of `touched_at`. Decay is applied on reading.
    Column("dimensions", JSON, nullable=False),
    Column("valence", Double, nullable=False),
    Column("interactions", Integer, nullable=False),
    Column("mutable", Boolean, nullable=False),
    Column("touched_at", BigInteger, nullable=False),
)

relationship_changes = Table(
    "relationship_changes",
    metadata,
    belongs_to("room_id", "rooms", key=True),
    # Of the event that announced it, and its place in that event's list.
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("place", Integer, primary_key=True, autoincrement=False),
    Column("source", Text, nullable=False),
    Column("target", Text, nullable=False),
    Column("data", JSON, nullable=False),
    Index(None, "room_id", "source", "target", "number", "place"),
)
