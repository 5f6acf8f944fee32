"""An app's document is its data model. Anything more is its renderer's business."""

from typing import Any, Self

from pydantic import Field, model_validator

from greenroom.core import limits
from greenroom.core.records import Name
from greenroom.studio.data.model import DataModel, Label
from greenroom.verticals.looks import Look
from greenroom.verticals.modelling.faults import limit_faults, refuse, under
from greenroom.verticals.modelling.naming import fields_with_ids, with_ids


class Blueprint(DataModel):
    title: Label = ""
    description: Label = ""
    language: Name = "en"
    look: Look = Field(default_factory=Look)

    @model_validator(mode="before")
    @classmethod
    def _identified(cls, given: Any) -> Any:
        entities = given.get("entities") if isinstance(given, dict) else None
        if not isinstance(entities, list) or len(entities) > limits.MODEL_ENTITIES.most:
            return given
        return given | {"entities": with_ids(entities, "e", fields_with_ids)}

    @model_validator(mode="after")
    def _bounded(self) -> Self:
        refuse(
            fault
            for at, entity in enumerate(self.entities)
            for index, field in enumerate(entity.fields)
            for fault in under(("entities", at, "fields", index), limit_faults(field))
        )
        return self
