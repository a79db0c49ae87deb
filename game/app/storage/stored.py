"""Small versioned JSON files in the user's folder. No fault in one stops the game, and none loses the file."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Generic, TypeVar

import msgspec

from game.ai.problems import BadInput, decode_text
from game.content.disk import read_file, save_file, user_folder

_MAX_BYTES = 1 << 20

T = TypeVar("T", bound=msgspec.Struct)


class _Header(msgspec.Struct):
    version: int


class Stored(Generic[T]):
    """`report` is given a sentence for the player whenever something goes wrong."""

    def __init__(self, name: str, form: type[T], version: int, report: Callable[[str], object]) -> None:
        self.path = user_folder() / name
        self._form, self._version, self._report = form, version, report
        self._hands_off = False  # The file is not ours to change: it is newer, or could not be read or moved.

    def load(self) -> T | None:
        if self._hands_off:
            return None
        try:
            if not self.path.exists():
                return None
            text = decode_text(read_file(self.path, _MAX_BYTES), "")
            if msgspec.json.decode(text, type=_Header).version <= self._version:
                return msgspec.json.decode(text, type=self._form)
            self._leave_alone(f"{self.path} is from a newer version of Outflank.")
        except BadInput as error:
            self._set_aside(error.problems[0].message)
        except (msgspec.DecodeError, RecursionError) as error:
            self._set_aside(str(error))
        except OSError as error:
            self._leave_alone(f"{self.path} cannot be read ({error.strerror}).")
        return None

    def save(self, value: T) -> bool:
        if self._hands_off:
            return False
        fields = {"version": self._version} | msgspec.to_builtins(value)
        try:
            save_file(self.path, msgspec.json.format(msgspec.json.encode(fields)) + b"\n")
        except BadInput as error:
            self._report(str(error))
            return False
        return True

    def delete(self) -> None:
        try:
            if not self._hands_off:
                with suppress(FileNotFoundError, NotADirectoryError):
                    self.path.unlink()
        except OSError as error:
            self._report(f"{self.path}: cannot be removed: {error.strerror}")

    def _leave_alone(self, why: str) -> None:
        self._hands_off = True
        self._report(f"{why} It is left as it is, and nothing is saved over it.")

    def _set_aside(self, cause: str) -> None:
        names = (self.path.with_name(f"{self.path.name}.damaged{number or ''}") for number in count())
        try:
            aside = self.path.rename(next(name for name in names if not name.exists()))
        except OSError:
            self._leave_alone(f"{self.path} is damaged ({cause}).")
        else:
            self._report(f"{self.path} is damaged ({cause}). It was set aside as {aside.name}.")
