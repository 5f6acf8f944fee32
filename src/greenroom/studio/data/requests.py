"""The query API's requests and replies."""

from typing import Any, Literal

from pydantic import Field

from greenroom.core import limits
from greenroom.core.records import Name
from greenroom.core.wire import Json, Text
from greenroom.studio.data.model import FieldType, Strict

Op = Literal["describe", "list", "get", "count", "create", "update", "delete", "summary"]


class DataRequest(Strict):
    op: Op
    entity: Text | None = Field(None, description="Its name. Needed where there are several.")
    id: int | None = Field(None, description="The row to get, update or delete.")
    select: list[Text] | None = Field(None, description="Field names, or `ref.field`.")
    where: dict[Text, Json] = Field(
        default={},
        description='As {"age": {"gte": 18}}: eq, ne, lt, lte, gt, gte, in, contains, isNull.',
    )
    order: list[Text] = Field(default=[], description="Field names; `-name` descends.")
    limit: int = Field(50, ge=1, le=limits.PAGE_ROWS.most)
    after: Text | None = Field(None, description="The `next` of the page before.")
    group_by: Text | None = Field(None, description="Count for each value of this field.")
    values: Json = Field(default={}, description="By field name.")
    key: Name | None = Field(None, description="Creating with the same key again adds nothing.")
    model_version: int | None = Field(None, description="The version that `values` were made for.")


class Tally(Strict):
    value: Any
    label: str
    """An option's label, a referenced row's first text, or the value in words."""
    count: int


class FieldSummary(Strict):
    id: str
    name: str
    type: FieldType
    answered: int
    tallies: list[Tally] = []
    """For choices, every option in order; for other types, the commonest values."""
    distinct: int = 0
    min: Any = None
    max: Any = None
    mean: float | None = None


class Summary(Strict):
    """The reply to `summary`. Code does the counting."""

    entity: str
    count: int
    fields: list[FieldSummary]
