"""The tables of whiteboards."""

from sqlalchemy import JSON, Boolean, Column, Integer, Table

from greenroom.store.tables.base import belongs_to, metadata

whiteboards = Table(
    "whiteboards",
    metadata,
    belongs_to("room_id", "rooms", key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("open", Boolean, nullable=False),
    Column("drawings", JSON, nullable=False),
)
