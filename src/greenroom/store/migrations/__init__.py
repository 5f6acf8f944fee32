"""Alembic migrations. A released revision never changes: add another."""

from pathlib import Path

import sqlalchemy as sa

from greenroom.core.errors import Conflict

HERE = Path(__file__).parent


def revisions() -> list[str]:
    """Oldest first. A revision's file is named `<revision>_<subject>.py`."""
    return sorted(path.name.partition("_")[0] for path in HERE.glob("versions/[0-9]*.py"))


def current_revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    return str(connection.scalar(sa.text("SELECT version_num FROM alembic_version")))


def migrate(engine: sa.Engine) -> None:
    with engine.begin() as connection:
        known, current = revisions(), current_revision(connection)
        if current == known[-1]:
            return
        if current is not None and current not in known:
            raise Conflict(
                "newer_database",
                f"This data was written by a newer Greenroom (schema {current}).",
                "Upgrade Greenroom. Nothing was changed.",
            )
        # Imported late: most starts have nothing to migrate.
        from alembic import command
        from alembic.config import Config

        if engine.name == "sqlite":  # Or its driver commits each CREATE alone.
            connection.exec_driver_sql("BEGIN")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(HERE).replace("%", "%%"))
        command.upgrade(config, "head")
