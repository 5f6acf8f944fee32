"""Relationships and their changes, and the agents that a room has muted."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def _room(table: str) -> sa.Column[str]:
    room = sa.ForeignKey("rooms.id", name=f"fk_{table}_room_id", ondelete="CASCADE")
    return sa.Column("room_id", sa.Text, room, nullable=False)


def upgrade() -> None:
    # Not in a batch, which could copy the table and so cascade to all that a room holds.
    op.add_column("rooms", sa.Column("muted", sa.JSON, nullable=False, server_default="[]"))
    op.add_column("rooms", sa.Column("keyed_universe", sa.Text))
    op.create_table(
        "graphs",
        _room("graphs"),
        sa.Column("stamp", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("room_id", name="pk_graphs"),
    )
    op.create_table(
        "declarations",
        _room("declarations"),
        sa.Column("edges", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("room_id", name="pk_declarations"),
    )
    op.create_table(
        "relationships",
        _room("relationships"),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("target", sa.Text, nullable=False),
        sa.Column("types", sa.JSON, nullable=False),
        sa.Column("dimensions", sa.JSON, nullable=False),
        sa.Column("valence", sa.Double, nullable=False),
        sa.Column("interactions", sa.Integer, nullable=False),
        sa.Column("mutable", sa.Boolean, nullable=False),
        sa.Column("touched_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("room_id", "source", "target", name="pk_relationships"),
    )
    op.create_table(
        "relationship_changes",
        _room("relationship_changes"),
        sa.Column("number", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("place", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("target", sa.Text, nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("room_id", "number", "place", name="pk_relationship_changes"),
    )
    op.create_index(
        "ix_relationship_changes_room_id_source_target_number_place",
        "relationship_changes",
        ["room_id", "source", "target", "number", "place"],
    )
