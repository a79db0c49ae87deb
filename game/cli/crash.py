"""An unexpected error as one message."""

import traceback
from pathlib import Path

from game.ai.problems import Problem


def describe_crash(error: Exception) -> tuple[str, bool]:
    """The message, and whether the error came from a user's plugin."""
    cause = f"{type(error).__name__}: {error}"
    frames = list(traceback.walk_tb(error.__traceback__))
    for frame, line in reversed(frames):
        if str(frame.f_globals.get("__name__")).startswith("outflank_plugin_"):
            return str(Problem(cause, frame.f_code.co_filename, line)), True
    frame, line = frames[-1]
    place = f"{Path(frame.f_code.co_filename).name}:{line}"
    return f"Outflank stopped on a fault of its own ({cause}, at {place}). OUTFLANK_DEBUG=1 shows the details.", False
