"""Working out, without running it, what types a script reads and writes."""

from collections.abc import Iterator
from typing import Protocol

from ..values import decimal, spelt_point, switch_word
from .syntax import COMPARISONS, Assignment, Chain, Choice, Constant, Expression, Name, Prefix

# All the types that a value might have. Text is told apart by what else it can be read as.
# The empty set means "not known", which suits every use.
Types = frozenset[str]

NUMBER = frozenset({"number"})
POINT = frozenset({"point"})
ENTITY = frozenset({"entity"})
WORDS = frozenset({"text"})
NUMBER_TEXT = frozenset({"number text"})
POINT_TEXT = frozenset({"point text"})
TEXT = WORDS | NUMBER_TEXT | POINT_TEXT
NUMERIC = NUMBER | NUMBER_TEXT
UNKNOWN: Types = frozenset()


def type_of(value: float | str) -> Types:
    if not isinstance(value, str):
        return NUMBER
    if decimal(value) is not None or switch_word(value) is not None:
        return NUMBER_TEXT
    return POINT_TEXT if spelt_point(value) else WORDS


def described(types: Types) -> str:
    names = {"number": "a number", "point": "a point", "entity": "an entity"}
    return " or ".join(sorted({names.get(name, "text") for name in types}))


class Ledger(Protocol):
    """What is known about the keys of the blackboard that a script runs on."""

    def read(self, key: str) -> Types: ...
    def write(self, key: str, types: Types, *, creates: bool) -> None: ...
    def mismatch(self, key: str | None, found: Types, wanted: str) -> None: ...


def infer(expression: Expression, ledger: Ledger) -> Types:
    match expression:
        case Constant(value):
            return type_of(value)
        case Name(key):
            return ledger.read(key)
        case Prefix("!", operand):
            require_truth(operand, ledger)
            return NUMBER
        case Prefix(_, operand):
            return _arithmetic([(operand, infer(operand, ledger))], ledger, joins=False)
        case Choice(test, then, otherwise):
            require_truth(test, ledger)
            return infer(then, ledger) | infer(otherwise, ledger)
        case Assignment(key, sign, value):
            if sign not in (":=", "="):
                value = Chain(Name(key), ((sign[0], value),))
            elif sign == "=":
                ledger.read(key)
            types = infer(value, ledger)
            # Text that spells a number takes the type of the key that `=` assigns it to.
            written = types - NUMBER_TEXT if sign == "=" else types
            ledger.write(key, written, creates=sign == ":=" and key not in _certain_reads(value))
            return types
        case Chain():
            return _chain(expression, ledger)
    raise AssertionError(expression)


def require_truth(expression: Expression, ledger: Ledger) -> None:
    _require(expression, infer(expression, ledger), NUMERIC, "true or false", ledger)


def _chain(chain: Chain, ledger: Ledger) -> Types:
    signs = [sign for sign, _ in chain.rest]
    operands = [chain.first, *(operand for _, operand in chain.rest)]
    if signs[0] in ("&&", "||"):
        for operand in operands:
            require_truth(operand, ledger)
        return NUMBER
    typed = [(operand, infer(operand, ledger)) for operand in operands]
    if ".." in signs:
        return _joining(signs, typed, ledger)
    if signs[0] not in COMPARISONS:
        return _arithmetic(typed, ledger, joins=set(signs) == {"+"})
    for sign, left, right in zip(signs, typed, typed[1:], strict=False):
        # Blame the key rather than the constant that it is compared with.
        (suspect, found), (_, other) = (left, right) if isinstance(left[0], Name) else (right, left)
        if sign not in ("==", "!=") and (found | other) & (POINT | ENTITY):
            for operand, types in (left, right):
                _require(operand, types, NUMBER | TEXT, "a number", ledger)
        elif found and other and not _comparable(found) & _comparable(other):
            ledger.mismatch(_key(suspect), found, described(other))
    return NUMBER


def _joining(signs: list[str], typed: list[tuple[Expression, Types]], ledger: Ledger) -> Types:
    """A sum with `..` in it, from left to right. What `..` makes may spell anything, so its type is left open."""
    first = signs.index("..")
    left, types = typed[0]
    if first:
        types = _arithmetic(typed[: first + 1], ledger, joins="-" not in signs[:first])
    _require(left, types, NUMBER | TEXT, "text or a number", ledger)
    if types == typed[first + 1][1] == NUMBER:
        ledger.mismatch(None, NUMBER, "text")
    for sign, (operand, found) in zip(signs[first:], typed[first + 1 :], strict=True):
        if sign == "-":
            ledger.mismatch(None, WORDS, "a number")
        elif sign == "+":
            _require(operand, found, TEXT, "text", ledger)
        else:
            _require(operand, found, NUMBER | TEXT, "text or a number", ledger)
    return UNKNOWN


def _comparable(types: Types) -> Types:
    """Any text can be compared with text, and with a number too if it spells one."""
    return types | (WORDS if types & TEXT else UNKNOWN) | (NUMBER if types & NUMBER_TEXT else UNKNOWN)


def _arithmetic(typed: list[tuple[Expression, Types]], ledger: Ledger, *, joins: bool) -> Types:
    """`+` joins text if its constants are text or, when it has none, if its first known operand is."""
    known = [types for operand, types in typed if isinstance(operand, Constant)] or [t for _, t in typed if t]
    if joins and not known:
        return UNKNOWN
    if joins and known[0] <= TEXT:
        for operand, types in typed:
            _require(operand, types, TEXT, "text", ledger)
        return WORDS
    for operand, types in typed:
        _require(operand, types, NUMBER, "a number", ledger)
    return NUMBER


def _require(expression: Expression, found: Types, allowed: Types, wanted: str, ledger: Ledger) -> None:
    if found - allowed:
        ledger.mismatch(_key(expression), found - allowed, wanted)


def _key(expression: Expression) -> str | None:
    return expression.key if isinstance(expression, Name) else None


def _certain_reads(expression: Expression) -> Iterator[str]:
    """The keys that must be set already for an expression to have a value."""
    match expression:
        case Name(key):
            yield key
        case Prefix(_, inner) | Choice(inner, _, _):
            yield from _certain_reads(inner)
        case Chain(first, rest):
            for operand in (first, *(operand for _, operand in rest)):
                yield from _certain_reads(operand)
