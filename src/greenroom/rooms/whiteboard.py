"""A room's own whiteboard, which its people and its agents share."""

from greenroom.access.permissions import Right, enter
from greenroom.core.actions import AnyAction
from greenroom.core.boards import Board, NumberedBoard
from greenroom.core.errors import Invalid, NotFound
from greenroom.core.events import BoardChanged
from greenroom.core.records import Person
from greenroom.rooms.acting import Easel, steps_for
from greenroom.store import boards, rooms
from greenroom.store.database import Database, Transaction


class RoomEasel(Easel):
    """Places each drawing on the board as it is stored, which a person may just have changed."""

    def __init__(self, db: Database, room_id: str, board: Board) -> None:
        super().__init__(board)
        self._db, self._room_id = db, room_id

    async def put(self, action: AnyAction) -> list[AnyAction]:
        steps, self.board = await self._db.run(_put, self._room_id, action)
        return steps


def look(tx: Transaction, person: Person, room_id: str) -> NumberedBoard:
    enter(tx, person, room_id, Right.READ)
    return boards.current(tx, room_id)


def greeting(tx: Transaction, _: Person, room_id: str) -> list[BoardChanged]:
    """Brings a stream that has just opened up to date."""
    board = boards.current(tx, room_id)
    return [BoardChanged(**dict(board))] if board.number else []


def history(tx: Transaction, person: Person, room_id: str) -> list[NumberedBoard]:
    enter(tx, person, room_id, Right.READ)
    return boards.earlier(tx, room_id)


def change(tx: Transaction, person: Person, room_id: str, action: AnyAction) -> NumberedBoard:
    _hold(tx, person, room_id)
    steps, board = _put(tx, room_id, action)
    if not steps:
        message = "That cannot be done: it is empty or too large, or names nothing on the board."
        raise Invalid("impossible_action", message, "Read the whiteboard again.")
    return board


def restore(tx: Transaction, person: Person, room_id: str, number: int) -> NumberedBoard:
    """What is on the board now joins the earlier ones."""
    _hold(tx, person, room_id)
    for board in boards.earlier(tx, room_id):
        if board.number == number:
            return boards.save(tx, room_id, Board(open=True, drawings=board.drawings), afresh=True)
    raise NotFound("no_such_board", "This room keeps no such earlier whiteboard.")


def _hold(tx: Transaction, person: Person, room_id: str) -> None:
    enter(tx, person, room_id, Right.STEER)
    rooms.get(tx, room_id, lock=True).check_open()


def _put(tx: Transaction, room_id: str, action: AnyAction) -> tuple[list[AnyAction], NumberedBoard]:
    rooms.get(tx, room_id, lock=True)
    board = boards.current(tx, room_id)
    steps = steps_for(board, action)
    if steps:
        board = boards.save(tx, room_id, board.after(*steps), afresh=steps[0].type == "wb_clear")
    return steps, board
