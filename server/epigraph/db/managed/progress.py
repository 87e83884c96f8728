"""How a slow step tells its caller where it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Takes a step, how much is done and the total: bytes for the download, None for a plain wait."""


def silent(step: str, done: int, total: int | None) -> None:
    """Shows nothing."""
