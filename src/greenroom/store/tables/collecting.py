"""The tables behind forms and apps. Their rows are in tables of their own, named in a catalog."""

from sqlalchemy import JSON, BigInteger, Column, Integer, Table, Text

from greenroom.store.tables.base import belongs_to, metadata

catalogs = Table(
    "catalogs",
    metadata,
    belongs_to("artifact_id", "artifacts", key=True),
    Column("catalog", JSON, nullable=False),
)

public_links = Table(
    "public_links",
    metadata,
    belongs_to("artifact_id", "artifacts", key=True),
    Column("secret", Text, nullable=False, unique=True),
)

presets = Table(
    "presets",
    metadata,
    Column("id", Text, primary_key=True),
    Column("vertical", Text, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("description", Text, nullable=False),
    Column("index_html", Text, nullable=False),
    Column("contract", JSON, nullable=False),
    Column("schema_version", Integer, nullable=False),
    Column("author_id", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
)

# Each lets one agent use MCP in one room, for the person who set it to work.
room_tokens = Table(
    "room_tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    belongs_to("room_id", "rooms", index=True),
    belongs_to("person_id", "people", index=True),
    Column("agent_id", Text, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
)
