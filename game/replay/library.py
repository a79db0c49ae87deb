"""The replays in the user's folder: the latest few, and those kept for good."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from game.ai.problems import refuse
from game.content.disk import user_folder

SUFFIX = ".replay"
LATEST = 20

_AUTOMATIC = re.compile(r"\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d_.*")


def recent_folder() -> Path:
    return user_folder() / "replays"


def kept_folder() -> Path:
    return recent_folder() / "kept"


def list_replays() -> list[Path]:
    """The recent and the kept ones, newest first."""
    return _newest_first([*recent_folder().glob(f"*{SUFFIX}"), *kept_folder().glob(f"*{SUFFIX}")])


def new_replay_path(title: str) -> Path:
    """An unused name among the recent replays."""
    words = re.sub(r"\W+", "-", title).strip("-")[:40] or "game"
    return _unused(recent_folder(), f"{datetime.now():%Y-%m-%d_%H-%M-%S}_{words}")


def is_kept(path: Path) -> bool:
    """Whether newer replays will never push this one out."""
    return path.resolve().parent != recent_folder().resolve() or not _AUTOMATIC.fullmatch(path.stem)


def keep(path: Path) -> Path:
    """Keep a replay for good, and return where it now is."""
    if is_kept(path):
        return path
    try:
        kept_folder().mkdir(exist_ok=True)
        return path.rename(_unused(kept_folder(), path.stem))
    except OSError as error:
        raise refuse(f"cannot be kept: {error.strerror}", str(path)) from None


def drop_oldest(current: Path) -> None:
    """Leave the LATEST recent replays, `current` among them. Files that the user has named are left alone."""
    others = [path for path in recent_folder().glob(f"*{SUFFIX}") if path != current and not is_kept(path)]
    for path in _newest_first(others)[LATEST - 1 :]:
        with suppress(OSError):
            path.unlink()


def _unused(folder: Path, stem: str) -> Path:
    names = (f"{stem}{f'_{number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
    return next(folder / name for name in names if not (folder / name).exists() and not (kept_folder() / name).exists())


def _newest_first(paths: list[Path]) -> list[Path]:
    dated = []
    for path in paths:
        with suppress(OSError):  # Another game may have just dropped it.
            dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]
