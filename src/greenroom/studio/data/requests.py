"""The query API's requests and replies."""

from typing import Any, Literal

from pydantic import ConfigDict, Field

from greenroom.core import limits
from greenroom.core.errors import Invalid
from greenroom.core.records import Name
from greenroom.core.wire import Json, Text
from greenroom.studio.data.model import FieldType, Strict
from greenroom.studio.data.values import LAST_ID

Op = Literal["describe", "list", "get", "count", "create", "update", "delete", "summary"]


class SummaryRequest(Strict):
    entity: Text | None = Field(default=None, description="Its name, if there are several.")
    where: dict[Text, Json] = Field(
        default={},
        description='As {"age": {"gte": 18}}: eq, ne, lt, lte, gt, gte, in, contains, isNull.',
    )


class DataRequest(SummaryRequest):
    model_config = ConfigDict(defer_build=False)  # FastAPI warns of a body that is built late.

    op: Op
    id: int | None = Field(
        default=None, ge=0, le=LAST_ID, description="The row to get, update or delete."
    )
    select: list[Text] | None = Field(
        default=None, max_length=limits.QUERY_TERMS.most, description="Field names, or `ref.field`."
    )
    order: list[Text] = Field(
        default=[],
        max_length=limits.ORDER_FIELDS.most,
        description="Field names; `-name` descends.",
    )
    limit: int = Field(default=50, ge=1, le=limits.PAGE_ROWS.most)
    after: Text | None = Field(default=None, description="The `next` of the page before.")
    group_by: Text | None = Field(default=None, description="Count for each value of this field.")
    values: Json = Field(default={}, description="By field name.")
    key: Name | None = Field(
        default=None, description="Creating with the same key again adds nothing."
    )
    model_version: int | None = Field(
        default=None, description="The version that `values` were made for."
    )

    @property
    def writes(self) -> bool:
        return self.op in ("create", "update", "delete")

    @property
    def row_id(self) -> int:
        if self.id is None:
            raise Invalid("no_id", f"`{self.op}` needs the `id` of a row.")
        return self.id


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
