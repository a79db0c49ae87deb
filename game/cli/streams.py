"""Standard output and error as they are in real use: closed early, on a full disk, or lacking a character."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO, cast

from game.ai.problems import refuse


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Inside, printing raises BrokenPipeError when the reader has gone, and BadInput for any other failure."""
    output = cast(TextIO, _Guarded(sys.stdout, matters=True))
    errors = cast(TextIO, _Guarded(sys.stderr, matters=False))
    with redirect_stdout(output), redirect_stderr(errors):
        yield


class _Guarded:
    """A failure ends the command only if the stream `matters`: a warning that cannot be shown must not."""

    def __init__(self, stream: TextIO | None, matters: bool) -> None:
        self._stream = stream or io.StringIO()  # There is none under pythonw.
        self._matters = matters
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._explained():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._explained():
            self._stream.flush()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._discard_the_rest()
            if not self._matters:
                return
            if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows reports a closed pipe as EINVAL.
                raise BrokenPipeError from None
            raise refuse(f"the output cannot be written: {error.strerror}") from None

    def _discard_the_rest(self) -> None:
        """Or Python would fail on what is buffered once more, as it exits."""
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), self._stream.fileno())
