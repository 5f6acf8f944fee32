"""Each room's whiteboard."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    room = sa.ForeignKey("rooms.id", name="fk_whiteboards_room_id", ondelete="CASCADE")
    op.create_table(
        "whiteboards",
        sa.Column("room_id", sa.Text, room, nullable=False),
        sa.Column("number", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("open", sa.Boolean, nullable=False),
        sa.Column("drawings", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("room_id", "number", name="pk_whiteboards"),
    )
