"""Classes, their learners and their work."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "classes",
        sa.Column("id", sa.Text(), nullable=False),
        _reference("classes", "room_id", "rooms"),
        _reference("classes", "artifact_id", "artifacts"),
        _reference("classes", "invitation_id", "invitations", "SET NULL", nullable=True),
        sa.Column("state", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_classes")),
    )
    op.create_table(
        "seats",
        sa.Column("id", sa.Text(), nullable=False),
        _reference("seats", "artifact_id", "artifacts"),
        _reference("seats", "person_id", "people"),
        _reference("seats", "class_id", "classes", nullable=True),
        _reference("seats", "invitation_id", "invitations", "SET NULL", nullable=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("place", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("projects", sa.JSON(), nullable=False),
        sa.Column("talk", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_seats")),
    )
    op.create_table(
        "answers",
        _reference("answers", "seat_id", "seats"),
        sa.Column("question_id", sa.Text(), nullable=False),
        sa.Column("answer", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("seat_id", "question_id", name=op.f("pk_answers")),
    )
    for column in ("room_id", "artifact_id", "invitation_id"):
        op.create_index(op.f(f"ix_classes_{column}"), "classes", [column])
    for column in ("artifact_id", "person_id", "class_id", "invitation_id"):
        op.create_index(op.f(f"ix_seats_{column}"), "seats", [column])


def _reference(
    table: str, column: str, parent: str, ondelete: str = "CASCADE", *, nullable: bool = False
) -> sa.Column[str]:
    key = sa.ForeignKey(f"{parent}.id", name=op.f(f"fk_{table}_{column}"), ondelete=ondelete)
    return sa.Column(column, sa.Text(), key, nullable=nullable)
