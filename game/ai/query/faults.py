"""An error in a plug-in becomes a fault that names it, and the game goes on."""

from ..params import BadValue


class Blame:
    """Turns an error inside a generator, test or context from outside this package into a BadValue."""

    def __init__(self, part: object) -> None:
        self._part = part

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, Exception) and not type(self._part).__module__.startswith(f"{__package__}."):
            keyword = getattr(self._part, "keyword", "")
            raise BadValue((), f"'{keyword}' failed: {type(error).__name__}: {error}") from error
