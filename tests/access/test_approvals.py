from greenroom.access.approvals import Approvals, logged
from greenroom.core.approvals import Approval, Request
from greenroom.core.config import Config
from greenroom.core.ids import now_ms
from greenroom.core.records import Room
from greenroom.core.setups import AgentSetup
from greenroom.store import rooms, setups
from greenroom.store.database import Database


async def test_a_request_that_nobody_answers_is_denied(tmp_path):
    db = Database(Config(home=tmp_path, database_url=None))
    times = {"created_at": now_ms(), "updated_at": now_ms()}
    room = Room(
        id="r", name="R", mode="sequential", language="en", cast=[], archived=False, **times
    )
    await db.run(rooms.add, room, key=None, universe=None)
    await db.run(setups.save, AgentSetup(id="s", name="S", type="acp"))
    ids = dict.fromkeys(("id", "round_id", "message_id", "agent_id", "agent_name"), "x")
    request = Request(kind="execute", title="make")
    asked = Approval(
        **ids, room_id="r", setup_id="s", request=request, created_at=0, expires_at=now_ms() + 10
    )
    decided = await Approvals(db).ask(asked)
    assert (decided.ruling.allowed, decided.verdict.grounds) == (False, "expired")
    await db.run(rooms.delete, "r")
    assert await db.run(logged, 10) == [decided]
    db.close()
