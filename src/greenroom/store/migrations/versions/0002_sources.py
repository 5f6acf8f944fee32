"""Uploaded documents and their pages."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "sources",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.Column("page_count", sa.Integer(), nullable=False),
        sa.Column("chapters", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_sources")),
    )
    op.create_table(
        "source_pages",
        sa.Column("source_id", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("pictures", sa.JSON(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        _belongs("source_pages", "source_id", "sources"),
        sa.PrimaryKeyConstraint("source_id", "number", name=op.f("pk_source_pages")),
    )
    op.create_table(
        "shelves",
        sa.Column("room_id", sa.Text(), nullable=False),
        sa.Column("source_id", sa.Text(), nullable=False),
        _belongs("shelves", "room_id", "rooms"),
        _belongs("shelves", "source_id", "sources"),
        sa.PrimaryKeyConstraint("room_id", "source_id", name=op.f("pk_shelves")),
    )
    op.create_index(op.f("ix_shelves_source_id"), "shelves", ["source_id"])


def _belongs(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    name = op.f(f"fk_{table}_{column}")
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=name, ondelete="CASCADE")
