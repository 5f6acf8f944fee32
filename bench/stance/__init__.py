"""How often stance inference matches a model-labelled set of replies."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from greenroom.core.records import Persona
from greenroom.rooms.stance import stances

TUNING = Path(__file__).with_name("tuning.jsonl")


@dataclass(frozen=True)
class Outcome:
    text: str
    target: str
    label: str
    inferred: str

    @property
    def language(self) -> str:
        return "zh" if re.search("[\u4e00-\u9fff]", self.text) else "en"


@dataclass(frozen=True)
class Score:
    outcomes: Sequence[Outcome]

    @property
    def misses(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.inferred != outcome.label]

    @property
    def accuracy(self) -> float:
        return 1 - len(self.misses) / len(self.outcomes)

    @property
    def by_language(self) -> dict[str, "Score"]:
        return {
            language: Score([outcome for outcome in self.outcomes if outcome.language == language])
            for language in sorted({outcome.language for outcome in self.outcomes})
        }


def score(path: Path) -> Score:
    rows = rows_of(path)
    return Score([Outcome(row["text"], row["target"], row["label"], _infer(row)) for row in rows])


def rows_of(path: Path) -> list[dict[str, Any]]:
    """Each line of the file holds `speaker`, `others`, `text`, `target` and `label`."""
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line.strip()]


def cast_of(row: dict[str, Any]) -> tuple[list[Persona], Persona]:
    """The cast with the speaker first, and the target."""
    names = [row["speaker"], *row["others"]]
    cast = [Persona(id=f"agent-{place}", name=name) for place, name in enumerate(names)]
    return cast, cast[names.index(row["target"])]


def _infer(row: dict[str, Any]) -> str:
    cast, target = cast_of(row)
    kinds = {stance.target: stance.kind for stance in stances(row["text"], cast[0], cast)}
    return kinds.get(target.id, "none")
