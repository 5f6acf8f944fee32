"""External agents, their conversations and approvals, and workers."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    _table("setups", ["id"], _text("id"), sa.Column("setup", sa.JSON(), nullable=False))
    _table(
        "threads",
        ["room_id", "agent_id"],
        _reference("threads", "room_id", "rooms"),
        _text("agent_id"),
        _reference("threads", "setup_id", "setups"),
        sa.Column("thread", sa.JSON(), nullable=False),
    )
    _table(
        "errands",
        ["message_id"],
        _text("message_id"),
        _reference("errands", "room_id", "rooms"),
        *map(_text, ("round_id", "agent_id", "setup_id")),
        sa.Column("draft", sa.JSON(none_as_null=True), nullable=True),
    )
    _table(
        "approvals",
        ["id"],
        *map(_text, ("id", "room_id")),
        sa.Column("waiting", sa.Boolean(), nullable=False),
        sa.Column("approval", sa.JSON(), nullable=False),
    )
    _table(
        "allowances",
        ["id"],
        _text("id"),
        _reference("allowances", "room_id", "rooms"),
        _reference("allowances", "setup_id", "setups"),
        _text("scope"),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
    )
    _table(
        "workers",
        ["id"],
        *map(_text, ("id", "token_hash")),
        sa.Column("worker", sa.JSON(), nullable=False),
        sa.UniqueConstraint("token_hash", name=op.f("uq_workers_token_hash")),
    )
    for table, column in (
        ("threads", "setup_id"),
        ("errands", "room_id"),
        ("approvals", "waiting"),
        ("allowances", "room_id"),
        ("allowances", "setup_id"),
    ):
        op.create_index(op.f(f"ix_{table}_{column}"), table, [column])


def _table(name: str, key: list[str], *parts: sa.schema.SchemaItem) -> None:
    op.create_table(name, *parts, sa.PrimaryKeyConstraint(*key, name=op.f(f"pk_{name}")))


def _text(column: str) -> sa.Column[str]:
    return sa.Column(column, sa.Text(), nullable=False)


def _reference(table: str, column: str, parent: str) -> sa.Column[str]:
    key = sa.ForeignKey(f"{parent}.id", name=op.f(f"fk_{table}_{column}"), ondelete="CASCADE")
    return sa.Column(column, sa.Text(), key, nullable=False)
