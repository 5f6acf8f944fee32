"""An app's document is its data model. Anything more is its renderer's business."""

from pydantic import Field

from greenroom.core.records import Name
from greenroom.studio.data.model import DataModel, Label
from greenroom.verticals.looks import Look


class Blueprint(DataModel):
    title: Label = ""
    description: Label = ""
    language: Name = "en"
    look: Look = Field(default_factory=Look)
