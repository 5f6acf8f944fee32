"""The tables of classes."""

from sqlalchemy import JSON, BigInteger, Column, ForeignKey, Table, Text

from greenroom.store.tables.base import belongs_to, metadata


def _link() -> Column[str]:
    return Column(
        "invitation_id", Text, ForeignKey("invitations.id", ondelete="SET NULL"), index=True
    )


classes = Table(
    "classes",
    metadata,
    Column("id", Text, primary_key=True),
    belongs_to("room_id", "rooms", index=True),
    belongs_to("artifact_id", "artifacts", index=True),
    _link(),
    Column("state", JSON, nullable=False),
)

# One person's work on a lesson: in a class, or on their own.
seats = Table(
    "seats",
    metadata,
    Column("id", Text, primary_key=True),
    belongs_to("artifact_id", "artifacts", index=True),
    belongs_to("person_id", "people", index=True),
    Column("class_id", Text, ForeignKey("classes.id", ondelete="CASCADE"), index=True),
    # They are in the class for as long as this link stands. Their results outlast it.
    _link(),
    Column("name", Text, nullable=False),
    Column("place", JSON(none_as_null=True)),
    Column("projects", JSON, nullable=False),
    Column("talk", JSON, nullable=False),
    Column("created_at", BigInteger, nullable=False),
)

answers = Table(
    "answers",
    metadata,
    belongs_to("seat_id", "seats", key=True),
    Column("question_id", Text, primary_key=True),
    Column("answer", JSON, nullable=False),
)
