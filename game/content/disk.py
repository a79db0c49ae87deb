"""Reading and writing users' files: the only part of `content` besides the Tiled gatherer that touches the disk."""

import errno
import os
import shutil
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

from game.ai.params import normalise_key
from game.ai.problems import refuse
from game.records.bundle import Bundle

MAX_FILE_BYTES = 64 << 20
MAX_FOLDER_FILES = 5000
_PIECE_BYTES = 64 << 10

_PACKAGE = Path(__file__).resolve().parent.parent
INSTALLED = (_PACKAGE / "_data").is_dir()
DATA_ROOT = _PACKAGE / "_data" if INSTALLED else _PACKAGE.parent

_ASSET_SUFFIXES = {".toml", ".xml", ".btproj", ".png", ".wav", ".ogg", ".tmx", ".tsx", ".tx", ".tmj", ".tsj", ".tj"}


def user_folder() -> Path:
    """Where replays, tuning, settings and the saved run live. OUTFLANK_HOME moves it."""
    return Path(os.environ.get("OUTFLANK_HOME") or platformdirs.user_data_dir("outflank", appauthor=False))


def readable(name: str) -> str:
    """A file's name as text that can be stored and sent. An old archive may have left it in Windows-1252."""
    raw = name.encode(errors="surrogateescape")
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")


def read_file(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        if path.is_dir():
            raise refuse("this is a folder, not a file", str(path))
        with path.open("rb") as file:
            data = _read_past(file, limit)
    except OSError as error:
        missing = error.errno in (errno.ENOENT, errno.EINVAL)  # EINVAL is Windows' answer to a name with `*` or `?`.
        raise refuse("no such file" if missing else f"cannot be read: {error.strerror}", str(path)) from None
    if len(data) > limit:
        raise refuse(f"larger than the limit of {limit:,} bytes", str(path))
    return data


def _read_past(file: BinaryIO, limit: int) -> bytes:
    """All of a file, or enough to show that it is over the limit. `read(limit)` would allocate the whole limit."""
    pieces, size = [], 0
    while size <= limit and (piece := file.read(_PIECE_BYTES)):
        pieces.append(piece)
        size += len(piece)
    return b"".join(pieces)


def save_file(path: Path, data: bytes) -> None:
    with saving(path) as write:
        write(data)


@contextmanager
def saving(path: Path) -> Iterator[Callable[[bytes], None]]:
    """Write through a temporary file and a rename, so that a failure leaves the old file whole."""

    direct = False

    @contextmanager
    def explained() -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if direct and error.errno in (errno.EPIPE, errno.EINVAL):  # Windows reports a closed pipe as EINVAL.
                raise BrokenPipeError from None
            raise refuse(f"cannot be saved: {error.strerror}", str(path)) from None

    def write(data: bytes) -> None:
        with explained():
            file.write(data)

    with explained():
        # A device or a pipe, such as /dev/stdout, must be written to and never replaced.
        direct = path.exists() and not path.is_file()
        target = path if direct else path.resolve()
        draft = target if direct else target.with_name(f".{target.name}.{os.getpid()}.tmp")
        target.parent.mkdir(parents=True, exist_ok=True)
        file = draft.open("wb")
    try:
        yield write
        with explained():
            file.flush()
            if not direct:
                os.fsync(file.fileno())
                file.close()
                if target.exists():
                    shutil.copymode(target, draft)
                draft.replace(target)
    finally:
        with suppress(OSError):
            file.close()
        if not direct:
            draft.unlink(missing_ok=True)


def asset_paths(folder: Path) -> list[Path]:
    """The game files under a folder, leaving out hidden files and the sources of the art."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(name for name in folders if _is_worth_entering(Path(parent, name)))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        suffixes = _ASSET_SUFFIXES | ({".json"} if Path(parent).name.casefold() == "rooms" else set())
        found += (path for path in paths if path.suffix.lower() in suffixes)
        if len(found) > MAX_FOLDER_FILES:
            raise refuse(f"holds more than the limit of {MAX_FOLDER_FILES:,} game files", str(folder))
    return found


def _is_worth_entering(folder: Path) -> bool:
    leads_back = folder.is_symlink() and any(
        above.resolve().is_relative_to(folder.resolve()) for above in folder.parents
    )
    return not (folder.name.startswith(".") or folder.name in ("source", "__MACOSX") or leads_back)


def read_folder(folder: Path, prefix: str = "") -> Bundle:
    if not folder.is_dir():
        raise refuse("this is a file; name a folder" if folder.exists() else "no such folder", str(folder))
    paths = {prefix + readable(path.relative_to(folder).as_posix()): path for path in asset_paths(folder)}
    return Bundle({key: read_file(path) for key, path in paths.items()}, {key: str(p) for key, p in paths.items()})


def read_assets(folder: Path, prefix: str = "") -> Bundle:
    """A user's folder of assets. The names of its folders and kinds may be in any letter case."""
    found = read_folder(folder, prefix)
    keys = {_usual_spelling(key): key for key in found.files}
    return Bundle(
        {new: found.files[key] for new, key in keys.items()}, {new: found.origins[k] for new, k in keys.items()}
    )


def _usual_spelling(key: str) -> str:
    top, slash, rest = unicodedata.normalize("NFC", key).partition("/")
    if top.casefold() == "levels" and rest.casefold().startswith("rooms/"):
        rest = "rooms/" + rest.partition("/")[2]
    stem, dot, suffix = rest.rpartition(".")
    stem = normalise_key(stem) if top.casefold() == "enemies" else stem
    return top.casefold() + slash + stem + dot + suffix.casefold()


def level_path(path: Path) -> Path:
    """`levels/arena.tmx` means the built-in map wherever there is no such file, as in an installed game."""
    return path if path.exists() else built_in_level(path) or path


def built_in_level(path: Path) -> Path | None:
    """The built-in map with a path such as `levels/arena.tmx`, in any letter case."""
    built_in = DATA_ROOT / str(path).casefold().replace("\\", "/")
    return (
        built_in if built_in.is_relative_to(DATA_ROOT / "levels") and not path.anchor and built_in.is_file() else None
    )


def builtin_bundle() -> Bundle:
    """`assets/` at the top of the bundle, and `levels/` under `levels/`."""
    return read_folder(DATA_ROOT / "assets") | read_folder(DATA_ROOT / "levels", "levels/")
