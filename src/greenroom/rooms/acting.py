"""Turns the action items of a reply into actions that their agent may take, here and now."""

from contextlib import suppress

from pydantic import ValidationError

from greenroom.core import actions as do
from greenroom.core import limits
from greenroom.core.boards import Board, Listing
from greenroom.core.records import Performed, Persona
from greenroom.core.roles import BOARD_ACTIONS, allowed
from greenroom.core.wire import Json
from greenroom.rooms.scene import Scene
from greenroom.verticals.canvas.board import place

WIDGET_ACTIONS = frozenset(name for name in do.ACTION_TYPES if name.startswith("widget_"))


class Easel:
    """The board that a round draws on. This one lasts as long as the round."""

    def __init__(self, board: Board) -> None:
        self.board = board

    async def put(self, action: do.AnyAction) -> list[do.AnyAction]:
        """Carry out a whiteboard action. Gives what was done, as `steps_for` does."""
        steps = steps_for(self.board, action)
        self.board = self.board.after(*steps)
        return steps


def steps_for(board: Board, action: do.AnyAction) -> list[do.AnyAction]:
    """The action with its whole box, after any `wb_clear` it needs; nothing if it is impossible."""
    match action:
        case do.DeleteDrawing():
            possible = board.find(action.element_id) is not None
        case do.EditCode():
            code = board.find(action.element_id)
            possible = isinstance(code, Listing) and code.edited(action) is not None
        case do.DrawChart(data=data):
            aligned = all(len(values) == len(data.labels) for values in data.series)
            possible = aligned and 0 < sum(map(len, data.series)) <= limits.TABLE_CELLS.most
        case do.DrawTable(data=rows):
            possible = 0 < len(rows) * max(map(len, rows)) <= limits.TABLE_CELLS.most
        case do.DrawText(content=text) | do.DrawLatex(latex=text):
            possible = bool(text.strip())
        case _:
            possible = True
    return place(board, action) if possible else []


def available(scene: Scene, persona: Persona) -> set[str]:
    """The types that the agent is allowed, and that what is on show makes possible."""
    possible = {"speech", *BOARD_ACTIONS}
    if scene.on_slide:
        possible |= {"spotlight", "laser"}
    if scene.showing and scene.showing.videos:
        possible.add("play_video")
    if scene.showing and scene.showing.targets:
        possible |= WIDGET_ACTIONS
    return possible & allowed(persona)


def permitted(scene: Scene, persona: Persona, action: do.AnyAction) -> bool:
    if action.type not in available(scene, persona):
        return False
    match action, scene.showing:
        case do.Spotlight() | do.Laser() as pointing, showing if showing and showing.elements:
            return pointing.element_id in showing.elements
        case do.PlayVideo() as playing, showing if showing:
            return playing.element_id in showing.videos
    return True


def read_action(name: object, params: object, action_id: str) -> do.AnyAction | None:
    """A model's action. An optional parameter that it got wrong takes its default."""
    kind = do.ACTION_TYPES.get(name) if isinstance(name, str) else None
    if kind is None or not isinstance(params, dict | None):
        return None
    given: Json = (params or {}) | {"id": action_id, "type": name}
    try:
        return kind.model_validate(given)
    except ValidationError as error:
        wrong = {detail["loc"][0] for detail in error.errors() if detail["loc"]}
    with suppress(ValidationError):
        return kind.model_validate({key: given[key] for key in given.keys() - wrong})
    return None


def performed(action: do.AnyAction) -> Performed:
    params = action.model_dump(mode="json", exclude={"id", "type"}, exclude_none=True)
    if isinstance(action, do.Drawing):
        params.setdefault("elementId", action.id)
    return Performed(action_id=action.id, action_name=action.type, params=params)


def replayed(record: list[Performed]) -> Board:
    """The board that these actions leave, from a clean one."""
    board = Board()
    for each in record:
        if action := read_action(each.action_name, each.params, each.action_id):
            board = board.after(*steps_for(board, action))
    return board
