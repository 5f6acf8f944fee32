"""The tables of sources."""

from sqlalchemy import JSON, BigInteger, Column, Integer, Table, Text

from greenroom.store.tables.base import belongs_to, metadata

sources = Table(
    "sources",
    metadata,
    # Derived from the file's content, so that the same file is stored once.
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("size", BigInteger, nullable=False),
    Column("page_count", Integer, nullable=False),
    Column("chapters", JSON, nullable=False),
    Column("created_at", BigInteger, nullable=False),
)

source_pages = Table(
    "source_pages",
    metadata,
    belongs_to("source_id", "sources", key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("state", Text, nullable=False),
    Column("pictures", JSON, nullable=False),
    Column("text", Text, nullable=False),
)

# A source lasts for as long as some room holds it.
shelves = Table(
    "shelves",
    metadata,
    belongs_to("room_id", "rooms", key=True),
    belongs_to("source_id", "sources", key=True, index=True),
)
