"""Parameters, declared once with unit, range, default and help.

A tunable value is usually written down four times: in the loader that checks it, the slider that moves it, the flag
that overrides it and the manual. Here a class declares each field once, with a `Spec`. `build` checks a table from a
file against the declaration, and `describe` lists it for sliders and docs. Unreal's `UPROPERTY` has the same job.

Keys and choices are read as people type them, through `normalise_key`. A built object is immutable and hashable, so
agents can share it and caches can use it as a key. A tree's ports check their ranges and choices with this module too.

>>> from typing import Annotated
>>> class Ears(Params):
...     reach: Annotated[float, Spec("How far it hears.", 0, 40, "tiles")] = 8.0
>>> build(Ears, {"Reach": 12})
Ears(reach=12.0)
"""

import math
import types
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, TypeVar, Union, dataclass_transform, get_args, get_origin, get_type_hints

import msgspec

from .problems import suggestion

__all__ = ["BadValue", "KeyPath", "Param", "Params", "Spec", "build", "describe", "normalise_key", "param_table"]

KeyPath = tuple[str | int, ...]
ParamKind = Literal["number", "integer", "switch", "choice", "text"]

_LARGEST = 1e18  # The bound of a number whose Spec gives none.


@dataclass(frozen=True, slots=True)
class Spec:
    """What a field means. Numbers need `low` and `high`; for text, `hints` are the values that a menu offers."""

    help: str
    low: float | None = None
    high: float | None = None
    unit: str = ""
    hints: tuple[str, ...] = ()


class _KeywordOnly(msgspec.StructMeta):
    """msgspec does not pass `kw_only` on to subclasses, which need it to add a field that has no default."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **options: Any) -> Any:
        return super().__new__(cls, name, bases, namespace, kw_only=options.pop("kw_only", True), **options)


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Params(msgspec.Struct, metaclass=_KeywordOnly, frozen=True):
    """Base of every class whose fields are declared parameters."""


P = TypeVar("P", bound=Params)


@dataclass(frozen=True, slots=True)
class Param:
    """One declared scalar. With `optional`, None means "not set"."""

    name: str
    kind: ParamKind
    default: Any
    spec: Spec
    choices: tuple[str, ...] = ()
    optional: bool = False


class BadValue(ValueError):
    """A value that its declaration refuses. `path` leads to it from the top of the table."""

    def __init__(self, path: KeyPath, cause: str) -> None:
        super().__init__(path, cause)
        self.path = path
        self.cause = cause

    def __str__(self) -> str:
        key = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in self.path).lstrip(".")
        return f"{key}: {self.cause}" if key else self.cause


@dataclass(frozen=True, slots=True)
class _Field:
    type: Any
    spec: Spec
    default: Any
    required: bool
    optional: bool


@lru_cache(maxsize=1024)
def normalise_key(name: str) -> str:
    """A key or keyword as people type it, to its one spelling."""
    return "_".join(name.casefold().replace("-", " ").split())


def find_choice(text: str, choices: Iterable[str]) -> str | None:
    """The choice that a text names, however it is typed."""
    wanted = normalise_key(text)
    return next((choice for choice in choices if normalise_key(choice) == wanted), None)


def as_known(name: str, known: Collection[str]) -> str:
    """A name in the spelling that `known` has for it, or as it is if there is none."""
    return name if not name or name in known else find_choice(name, known) or name


def range_text(low: float | None, high: float | None, unit: str) -> str:
    """A range in words, such as `0 to 40 tiles` or `at least 0 ms`. None leaves that end open."""
    if low is None:
        span = "" if high is None else f"at most {high:.12g}"
    else:
        span = f"at least {low:.12g}" if high is None else f"{low:.12g} to {high:.12g}"
    return f"{span} {unit}".strip()


def number_problem(value: float, low: float | None, high: float | None, unit: str, *, whole: bool = False) -> str:
    """Why a finite number is refused, or "" if it is not. Both ends of the range are allowed."""
    if (low is not None and value < low) or (high is not None and value > high):
        return f"{_shown(value)} is out of range: use {range_text(low, high, unit)}"
    if whole and value != int(value):
        return f"expected a whole number, not {_shown(value)}"
    return ""


def describe(declared: type[Params]) -> tuple[Param, ...]:
    """The scalar parameters of a class, in the order declared. Tables and lists are left out."""
    kinds: dict[Any, ParamKind] = {float: "number", int: "integer", bool: "switch", str: "text"}
    found = []
    for name, field in _fields(declared).items():
        if get_origin(field.type) is Literal:
            found.append(Param(name, "choice", field.default, field.spec, get_args(field.type), field.optional))
        elif field.type in kinds:
            found.append(Param(name, kinds[field.type], field.default, field.spec, field.spec.hints, field.optional))
    return tuple(found)


def build(declared: type[P], table: object, path: KeyPath = ()) -> P:
    """Check a table (as read from TOML or JSON) against a class and make one. Raises BadValue."""
    fields = _fields(declared)
    values = {}
    for name, value in tidy_table(table, path).items():
        if name not in fields:
            raise BadValue((*path, name), f"unknown key '{name}'{suggestion(name, fields)}")
        field = fields[name]
        unset = field.optional and (value is None or (isinstance(value, str) and normalise_key(value) == "none"))
        values[name] = None if unset else _convert(field.type, field.spec, value, (*path, name))
    for name, field in fields.items():
        if field.required and name not in values:
            raise BadValue(path, f"'{name}' is missing")
    try:
        return declared(**values)
    except BadValue as error:  # From a __post_init__ that checks fields against each other.
        raise BadValue((*path, *error.path), error.cause) from None


def tidy_table(table: object, path: KeyPath = ()) -> dict[str, Any]:
    """A copy of a table with its keys in their one spelling."""
    if not isinstance(table, Mapping):
        raise BadValue(path, f"expected a table, not {_shown(table)}")
    tidied: dict[str, Any] = {}
    for key, value in table.items():
        if normalise_key(key) in tidied:
            raise BadValue((*path, normalise_key(key)), "this key is given twice")
        tidied[normalise_key(key)] = value
    return tidied


def param_table(params: Iterable[Param]) -> str:
    """Markdown for the reference docs."""
    rows = [f"| `{param.name}` | {_default(param)} | {_values(param)} | {param.spec.help} |" for param in params]
    return "\n".join(["| Key | Default | Values | Meaning |", "|---|---|---|---|", *rows]) if rows else ""


def _default(param: Param) -> str:
    return "unset" if param.default in (None, "") else f"`{str(param.default).lower()}`"


def _values(param: Param) -> str:
    if param.kind in ("number", "integer"):
        return range_text(param.spec.low, param.spec.high, param.spec.unit)
    return {"switch": "true, false", "choice": ", ".join(param.choices), "text": "text"}[param.kind]


@cache
def _fields(declared: type[Params]) -> dict[str, _Field]:
    hints = get_type_hints(declared, include_extras=True)
    fields = {}
    for info in msgspec.structs.fields(declared):
        hint, spec = _split(hints[info.name], Spec(""))
        optional = get_origin(hint) in (Union, types.UnionType) and type(None) in get_args(hint)
        if optional:
            hint, spec = _split(next(arg for arg in get_args(hint) if arg is not type(None)), spec)
        default = None if info.default is msgspec.NODEFAULT else info.default
        fields[info.name] = _Field(hint, spec, default, info.required, optional)
    return fields


def _split(hint: Any, outer: Spec) -> tuple[Any, Spec]:
    if get_origin(hint) is not Annotated:
        return hint, outer
    bare, *notes = get_args(hint)
    return bare, next((note for note in reversed(notes) if isinstance(note, Spec)), outer)


def _convert(hint: Any, spec: Spec, value: Any, path: KeyPath) -> Any:
    hint, spec = _split(hint, spec)
    origin, args = get_origin(hint), get_args(hint)
    if hint is Any:
        return value
    if hint in (float, int):
        return _number(hint, spec, value, path)
    if hint is bool:
        if isinstance(value, str) and normalise_key(value) in ("true", "false"):
            return normalise_key(value) == "true"
        if not isinstance(value, bool):
            raise BadValue(path, f"expected true or false, not {_shown(value)}")
        return value
    if hint is str or origin is Literal:
        if not isinstance(value, str):
            raise BadValue(path, f"expected text in quotes, not {_shown(value)}")
        if hint is str:
            return value.strip()
        if (chosen := find_choice(value, args)) is None:
            raise BadValue(path, f"unknown choice '{value}'{suggestion(value, args)}")
        return chosen
    if origin is tuple:
        any_length = args[-1] is ...
        if not isinstance(value, list | tuple) or not (any_length or len(value) == len(args)):
            raise BadValue(path, f"expected a list{'' if any_length else f' of {len(args)}'}, not {_shown(value)}")
        return tuple(_convert(args[0 if any_length else i], spec, item, (*path, i)) for i, item in enumerate(value))
    if origin is dict:
        return {key: _convert(args[1], spec, item, (*path, key)) for key, item in tidy_table(value, path).items()}
    return build(hint, value, path)


def _number(kind: type, spec: Spec, value: Any, path: KeyPath) -> float | int:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise BadValue(path, f"expected a number, not {_shown(value)}")
    if isinstance(value, float) and not math.isfinite(value):
        raise BadValue(path, f"expected a finite number, not {value}")
    low = -_LARGEST if spec.low is None else spec.low
    high = _LARGEST if spec.high is None else spec.high
    if problem := number_problem(value, low, high, spec.unit, whole=kind is int):
        raise BadValue(path, problem)
    return int(value) if kind is int else float(value)


def _shown(value: object) -> str:
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    return text if len(text) <= 40 else text[:37] + "..."
