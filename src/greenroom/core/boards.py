"""A whiteboard, and what each action does to it. `web/src/whiteboard/board.ts` does the same."""

from typing import Annotated, Self

from pydantic import Field

from greenroom.core import actions as do
from greenroom.core import limits
from greenroom.core.wire import Wire


class Listing(do.DrawCode):
    """Code on a board."""

    line_ids: list[str]
    lines_made: int
    """Deleted lines included, so that no id is used twice."""

    @classmethod
    def of(cls, drawing: do.DrawCode) -> Self:
        count = drawing.code.count("\n") + 1
        return cls(**dict(drawing) | {"line_ids": _line_ids(0, count), "lines_made": count})

    @property
    def lines(self) -> list[tuple[str, str]]:
        return list(zip(self.line_ids, self.code.split("\n"), strict=False))

    def edited(self, edit: do.EditCode) -> Self | None:
        """`None` if the edit names none of its lines, or would make it too long."""
        named = {edit.line_id, *(edit.line_ids or ())}
        places = [index for index, line_id in enumerate(self.line_ids) if line_id in named]
        if not places:
            return None
        texts = [] if edit.operation == "delete_lines" else (edit.content or "").split("\n")
        inserts = edit.operation.startswith("insert")
        reused = [] if inserts else [self.line_ids[place] for place in places][: len(texts)]
        fresh = _line_ids(self.lines_made, len(texts) - len(reused))
        lines = [line for line in self.lines if inserts or line[0] not in named]
        at = places[-1] + 1 if edit.operation == "insert_after" else places[0]
        lines[at:at] = zip(reused + fresh, texts, strict=True)
        code = "\n".join(text for _, text in lines)
        changes = {
            "code": code,
            "line_ids": [line_id for line_id, _ in lines],
            "lines_made": self.lines_made + len(fresh),
        }
        return self.model_copy(update=changes) if len(code) <= limits.ELEMENT_CHARS.most else None


def _line_ids(made: int, count: int) -> list[str]:
    return [f"L{made + number}" for number in range(1, count + 1)]


Drawn = (
    do.DrawText | do.DrawShape | do.DrawChart | do.DrawLatex | do.DrawTable | do.DrawLine | Listing
)


def name_of(drawing: do.Drawing) -> str:
    return drawing.element_id or drawing.id


class Board(Wire):
    open: bool = False
    drawings: list[Annotated[Drawn, Field(discriminator="type")]] = []
    """The actions that drew them, from the back to the front."""

    def find(self, element_id: str) -> Drawn | None:
        return next((each for each in self.drawings if name_of(each) == element_id), None)

    def without(self, element_id: str) -> list[Drawn]:
        return [each for each in self.drawings if name_of(each) != element_id]

    def after(self, *actions: do.AnyAction) -> "Board":
        """Every whiteboard action but `wb_close` opens it. Other actions leave it as it is."""
        board = self
        for action in actions:
            if action.type.startswith("wb_"):
                board = Board(open=action.type != "wb_close", drawings=board._drawings(action))
        return board

    def _drawings(self, action: do.AnyAction) -> list[Drawn]:
        if isinstance(action, do.DrawCode):
            action = Listing.of(action)
        if isinstance(action, Drawn):
            return [*self.without(name_of(action)), action]
        match action:
            case do.EditCode() if isinstance(code := self.find(action.element_id), Listing):
                edited = code.edited(action) or code
                return [edited if each is code else each for each in self.drawings]
            case do.DeleteDrawing():
                return self.without(action.element_id)
            case do.ClearBoard():
                return []
        return self.drawings


class NumberedBoard(Board):
    """One of a room's boards."""

    number: int
    """Rises whenever a board passes into the history. It is 0 until the first is used."""
