"""A script's text to its syntax tree."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NoReturn

from ..values import MAX_WHOLE, Fault, decimal

MAX_LENGTH = 4000
MAX_NESTING = 32

DECIMAL = r"(?:[0-9]+(?:\.(?!\.)[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"  # In `1..x`, the dots are an operator.
_TOKEN = re.compile(
    rf"""\s*(?:(?P<hex>0[xX][0-9a-fA-F]+)|(?P<number>{DECIMAL})|(?P<text>'[^']*')|(?P<name>@?[^\W\d]\w*)
    |(?P<sign>[:+\-*/=!<>]=|\|\||&&|\.\.|[-+*/=!<>?:;()&|^~])|(?P<stray>\S))""",
    re.VERBOSE,
)
_ASSIGNMENTS = (":=", "=", "+=", "-=", "*=", "/=")
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
# Loosest first. Unlike in C, the bit operators bind tighter than comparisons.
_LEVELS = (("||",), ("&&",), COMPARISONS, ("|", "^"), ("&",), ("+", "-", ".."), ("*", "/"))
_HINTS = {
    "and": "write &&",
    "or": "write ||",
    '"': "text goes in single quotes",
    "‘": "text goes in straight single quotes",
    "’": "text goes in straight single quotes",
    "'": "its closing quote is missing",
    "{": "a script names a key without braces",
}


@dataclass(frozen=True, slots=True)
class Constant:
    value: float | str


@dataclass(frozen=True, slots=True)
class Name:
    key: str


@dataclass(frozen=True, slots=True)
class Prefix:
    sign: str
    operand: "Expression"


@dataclass(frozen=True, slots=True)
class Chain:
    """Operands joined by signs of one level. It is flat, so that a long sum needs no deep recursion."""

    first: "Expression"
    rest: tuple[tuple[str, "Expression"], ...]


@dataclass(frozen=True, slots=True)
class Choice:
    test: "Expression"
    then: "Expression"
    otherwise: "Expression"


@dataclass(frozen=True, slots=True)
class Assignment:
    key: str
    sign: str
    value: "Expression"


Expression = Constant | Name | Prefix | Chain | Choice | Assignment


def names_read(expression: Expression) -> list[str]:
    """The keys that an expression reads, from left to right."""
    if isinstance(expression, Name):
        return [expression.key]
    return [key for part in _parts(expression) for key in names_read(part)]


def assigns(expression: Expression) -> bool:
    """Whether an expression may write a key."""
    return isinstance(expression, Assignment) or any(map(assigns, _parts(expression)))


def _parts(expression: Expression) -> list[Expression]:
    match expression:
        case Prefix(_, operand) | Assignment(_, _, operand):
            return [operand]
        case Chain(first, rest):
            return [first, *(operand for _, operand in rest)]
        case Choice(test, then, otherwise):
            return [test, then, otherwise]
    return []


@lru_cache(maxsize=1024)
def parse(text: str) -> tuple[Expression, ...]:
    """A script's statements. Raises Fault."""
    if len(text) > MAX_LENGTH:
        raise Fault(f"the script is longer than the limit of {MAX_LENGTH:,} characters")
    return _Parser(text.strip()).statements()


def _hexadecimal(text: str) -> float | None:
    whole = int(text, 16)
    return float(whole) if whole <= MAX_WHOLE else None


class _Parser:
    def __init__(self, text: str) -> None:
        tokens = [(match.lastgroup or "", match) for match in _TOKEN.finditer(text)]
        self.ahead = [("end", "", len(text)), *((kind, m[kind], m.start(kind)) for kind, m in reversed(tokens))]
        self.nesting = 0

    def statements(self) -> tuple[Expression, ...]:
        found: list[Expression] = []
        while True:
            while self._take(";"):
                pass
            if found and self.ahead[-1][0] == "end":
                return tuple(found)
            found.append(self._assignment())
            if self.ahead[-1][1] not in (";", ""):
                self._refuse("an operator or ';'")

    def _assignment(self) -> Expression:
        target = self._choice()
        if not (sign := self._take(*_ASSIGNMENTS)):
            return target
        if not isinstance(target, Name):
            raise Fault(f"bad script: only a key can stand on the left of '{sign}'")
        return Assignment(target.key, sign, self._nested(self._assignment))

    def _choice(self) -> Expression:
        test = self._chain(0)
        if not self._take("?"):
            return test
        then = self._nested(self._assignment)
        self._expect(":")
        return Choice(test, then, self._nested(self._choice))

    def _chain(self, level: int) -> Expression:
        if level == len(_LEVELS):
            return self._operand()
        first = self._chain(level + 1)
        rest = []
        while sign := self._take(*_LEVELS[level]):
            rest.append((sign, self._chain(level + 1)))
        return Chain(first, tuple(rest)) if rest else first

    def _operand(self) -> Expression:
        if sign := self._take("-", "!", "~"):
            return Prefix(sign, self._nested(self._operand))
        if self._take("("):
            inner = self._nested(self._assignment)
            self._expect(")")
            return inner
        kind, text, _ = self.ahead[-1]
        if kind not in ("hex", "number", "text", "name"):
            self._refuse("a value")
        self.ahead.pop()
        if kind == "text":
            return Constant(text[1:-1])
        if kind == "name":
            return Constant(float(text == "true")) if text in ("true", "false") else Name(text)
        number = _hexadecimal(text) if kind == "hex" else decimal(text)
        if number is None:
            raise Fault(f"bad script: the number {text[:40]} is too large")
        return Constant(number)

    def _nested(self, rule: Callable[[], Expression]) -> Expression:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise Fault(f"the script is nested deeper than the limit of {MAX_NESTING}")
        inner = rule()
        self.nesting -= 1
        return inner

    def _take(self, *signs: str) -> str:
        return self.ahead.pop()[1] if self.ahead[-1][1] in signs else ""

    def _expect(self, sign: str) -> None:
        if not self._take(sign):
            self._refuse(f"'{sign}'")

    def _refuse(self, wanted: str) -> NoReturn:
        kind, text, start = self.ahead[-1]
        if kind == "end":
            raise Fault(f"bad script: expected {wanted} at the end")
        hint = f" ({_HINTS[text]})" if text in _HINTS else ""
        raise Fault(f"bad script: expected {wanted} at character {start + 1}, not {text[:40]}{hint}")
