"""A preset as a file that another Greenroom can import."""

import json
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, ConfigDict, Field, ValidationError

from greenroom.core import limits
from greenroom.core.errors import Invalid, first_complaint
from greenroom.core.records import Name
from greenroom.core.wire import Text
from greenroom.studio.data.model import Label, Strict
from greenroom.studio.vertical import Manifest

FORMAT_VERSION = 1


def _filled(page: str) -> str:
    if not page.strip():
        raise ValueError("the page is empty")
    return page


class Contract(Strict):
    """What a renderer was written against."""

    model_config = ConfigDict(extra="allow")

    document_schema: dict[str, Any] | None = None
    entities: list[Text] = []
    """The names of the tables that the page mentions."""


class PresetFile(Strict):
    model_config = ConfigDict(extra="ignore")

    format: Literal["greenroom-preset"] = "greenroom-preset"
    format_version: int = FORMAT_VERSION
    vertical: Name
    name: Name
    description: Label = ""
    schema_version: int = Field(ge=1)
    contract: Contract = Field(default_factory=Contract)
    index_html: Annotated[Text, AfterValidator(_filled)]


def read(data: bytes, manifest: Manifest[Any]) -> PresetFile:
    preset = _parsed(data)
    if preset.vertical != manifest.name:
        message = f"This preset is for “{preset.vertical}”, not for “{manifest.name}”."
        raise Invalid("wrong_vertical", message, "Import it with one of those on the stage.")
    if preset.format_version > FORMAT_VERSION or preset.schema_version > manifest.schema_version:
        message = f"This preset was made for a newer version of “{manifest.name}”."
        raise Invalid("newer_preset", message, "Upgrade Greenroom, or the plug-in.")
    limits.RENDERER_BYTES.check(len(preset.index_html.encode()))
    return preset


def _parsed(data: bytes) -> PresetFile:
    try:
        value = json.loads(data)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise _not_a_preset("it is empty") from None
        if error.doc.lstrip().startswith("<"):
            raise _not_a_preset("it is a web page") from None
        raise _not_a_preset(f"it is not JSON at line {error.lineno} ({error.msg})") from None
    except (ValueError, RecursionError):
        raise _not_a_preset("it is not JSON in UTF-8") from None
    if not isinstance(value, dict) or "indexHtml" not in value:
        raise _not_a_preset("it has no indexHtml")
    try:
        preset = PresetFile.model_validate(value)
        preset.model_dump_json()  # Refuses a contract that could not be stored.
    except ValidationError as error:
        raise _not_a_preset(first_complaint(error.errors()).rstrip(".")) from None
    except ValueError:
        raise _not_a_preset("its contract is damaged") from None
    return preset


def _not_a_preset(reason: str) -> Invalid:
    hint = "Choose a .preset.json file that was exported from the presets."
    return Invalid("not_a_preset", f"This file cannot be imported: {reason}.", hint)
