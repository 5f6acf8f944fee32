"""The built-in renderers, which are built with the web pages."""

from importlib import resources

from greenroom.core.errors import GreenroomError


def built_player(name: str) -> str:
    player = resources.files("greenroom") / "static" / "players" / f"{name}.html"
    if not player.is_file():
        raise GreenroomError(
            "player_missing",
            f"This copy of Greenroom lacks the {name} player, which is built with the web pages.",
            "Run `make setup` in the checkout, or install Greenroom again.",
        )
    return player.read_text(encoding="utf-8")
