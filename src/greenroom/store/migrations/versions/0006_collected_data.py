"""Forms and apps: catalogs, public links, presets, and agents' tokens for MCP."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _child(table: str, column: str, parent: str) -> sa.Column[str]:
    key = sa.ForeignKey(f"{parent}.id", name=f"fk_{table}_{column}", ondelete="CASCADE")
    return sa.Column(column, sa.Text, key, nullable=False)


def upgrade() -> None:
    # Not in a batch: on SQLite that would drop the table, and with it the rows that refer to it.
    op.add_column(
        "artifacts", sa.Column("publication", sa.Text, nullable=False, server_default="draft")
    )
    op.add_column("snapshots", sa.Column("data_model", sa.JSON(none_as_null=True)))
    op.create_table(
        "catalogs",
        _child("catalogs", "artifact_id", "artifacts"),
        sa.Column("catalog", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("artifact_id", name="pk_catalogs"),
    )
    op.create_table(
        "public_links",
        _child("public_links", "artifact_id", "artifacts"),
        sa.Column("secret", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("artifact_id", name="pk_public_links"),
        sa.UniqueConstraint("secret", name="uq_public_links_secret"),
    )
    op.create_table(
        "presets",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("vertical", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("description", sa.Text, nullable=False),
        sa.Column("index_html", sa.Text, nullable=False),
        sa.Column("contract", sa.JSON, nullable=False),
        sa.Column("schema_version", sa.Integer, nullable=False),
        sa.Column("author_id", sa.Text, nullable=False),
        sa.Column("author", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_presets"),
    )
    op.create_index("ix_presets_vertical", "presets", ["vertical"])
    op.create_table(
        "room_tokens",
        sa.Column("hash", sa.Text, nullable=False),
        _child("room_tokens", "room_id", "rooms"),
        _child("room_tokens", "person_id", "people"),
        sa.Column("agent_id", sa.Text, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("hash", name="pk_room_tokens"),
    )
    op.create_index("ix_room_tokens_room_id", "room_tokens", ["room_id"])
    op.create_index("ix_room_tokens_person_id", "room_tokens", ["person_id"])
