"""Claude Code's to-do list, as one step that changes."""

from greenroom.agents.external.claude.loose import objects, text_of
from greenroom.core.steps import PlanItem, Step
from greenroom.core.wire import Json

TODO_TOOLS = ("TodoWrite", "TaskCreate", "TaskUpdate", "TaskList", "TaskGet")


class Todos:
    def __init__(self) -> None:
        self._items: dict[str, Json] = {}
        self._expected: dict[str, tuple[str, Json]] = {}

    def expect(self, call: str, tool: str, given: Json) -> None:
        self._expected[call] = tool, given

    def settle(self, call: str, details: object) -> Step | None:
        """Once a call has succeeded. Gives the list, if the call was about it."""
        match (*self._expected.pop(call, ("", {})), details):
            case "TodoWrite", {"todos": todos}, _:
                self._items = {str(place): todo for place, todo in enumerate(objects(todos))}
            case "TaskList", _, {"tasks": tasks}:
                self._items = {str(task.get("id")): task for task in objects(tasks)}
            case "TaskCreate" | "TaskGet", _, {"task": {"id": name} as task}:
                self._items[str(name)] = dict(task)
            case "TaskUpdate", {"taskId": name, "status": "deleted"}, _:
                self._items.pop(str(name), None)
            case "TaskUpdate", {"taskId": name} as changes, _:
                # One from an earlier turn is known only by its number.
                self._items.setdefault(str(name), {"subject": f"#{name}"}).update(changes)
            case _:
                return None
        plan = list(map(_item, self._items.values()))
        return Step(id="todos", tool="Todos", kind="plan", arguments="", status="done", plan=plan)


def _item(todo: Json) -> PlanItem:
    status = todo.get("status")
    known = status if status in ("in_progress", "completed") else "pending"
    return PlanItem(text=text_of(todo, "subject", "content"), status=known)
