"""The default cast lives in `core`, where lessons can reach it too."""

from greenroom.core.default_cast import default_cast

__all__ = ["default_cast"]
