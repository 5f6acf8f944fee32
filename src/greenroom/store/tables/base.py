"""What every table shares."""

from sqlalchemy import Column, ForeignKey, MetaData, Text

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def belongs_to(name: str, table: str, *, key: bool = False, index: bool = False) -> Column[str]:
    parent = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return Column(name, Text, parent, nullable=False, primary_key=key, index=index)
