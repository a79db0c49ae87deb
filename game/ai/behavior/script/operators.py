"""What each sign of a script does to two values."""

import operator
from collections.abc import Callable
from math import isfinite
from typing import Any

from ..values import EPSILON, MAX_WHOLE, Fault, is_number, shown, to_number, to_switch

MAX_TEXT = 10_000

Operator = Callable[[Any, Any], Any]


def _arithmetic(sign: str, apply: Callable[[float, float], float]) -> Operator:
    def calculate(left: Any, right: Any) -> float | str:
        if type(left) is not float or type(right) is not float:
            if sign == "+" and isinstance(left, str) and isinstance(right, str):
                return _concatenate(left, right)
            if not (is_number(left) and is_number(right)):
                raise Fault(f"cannot work out {shown(left)} {sign} {shown(right)}")
            left = float(left)
            right = float(right)
        try:
            result = apply(left, right)
        except ZeroDivisionError:
            raise Fault("division by zero") from None
        if not isfinite(result):
            raise Fault(f"{shown(left)} {sign} {shown(right)} is too large")
        return result + 0.0

    return calculate


def _concatenate(left: Any, right: Any) -> str:
    both_fit = all(isinstance(value, str) or is_number(value) for value in (left, right))
    if not both_fit or not (isinstance(left, str) or isinstance(right, str)):
        raise Fault(f"cannot work out {shown(left)} .. {shown(right)}: it joins text to text or to a number")
    joined = _spelt(left) + _spelt(right)
    if len(joined) > MAX_TEXT:
        raise Fault(f"the text would be longer than the limit of {MAX_TEXT:,} characters")
    return joined


def _spelt(value: str | float) -> str:
    """A fraction has six decimals, as in BehaviorTree.CPP."""
    if isinstance(value, str):
        return value
    return str(int(value)) if value % 1 == 0 else f"{value:f}"


def _bitwise(sign: str, apply: Callable[[int, int], int]) -> Operator:
    def calculate(left: Any, right: Any) -> float:
        for value in (left, right):
            if not is_number(value) or not abs(value) <= MAX_WHOLE or value != int(value):
                raise Fault(f"{sign} needs whole numbers of up to 53 bits, not {shown(value)}")
        return float(apply(int(left), int(right)))

    return calculate


def complement(value: Any) -> float:
    """`~x`. Unlike the other bit operators, it drops a fraction."""
    if not is_number(value) or not abs(value) <= MAX_WHOLE:
        raise Fault(f"~ needs a number of up to 53 bits, not {shown(value)}")
    return float(~int(value))


def _ordering(apply: Callable[[Any, Any], bool]) -> Operator:
    def compare(left: Any, right: Any) -> bool:
        if type(left) is type(right) and type(left) in (float, str):
            return apply(left, right)
        return apply(to_number(left), to_number(right))

    return compare


def _equal(left: Any, right: Any) -> bool:
    if type(left) is float and type(right) is float:
        return abs(left - right) <= EPSILON
    if isinstance(left, str) and isinstance(right, str):
        return left == right
    if all(isinstance(value, str) or is_number(value) for value in (left, right)):
        return abs(to_number(left) - to_number(right)) <= EPSILON
    return type(left) is type(right) and bool(left == right)


OPERATORS: dict[str, Operator] = {
    "||": lambda left, right: float(to_switch(left) | to_switch(right)),
    "&&": lambda left, right: float(to_switch(left) & to_switch(right)),
    "==": _equal,
    "!=": lambda left, right: not _equal(left, right),
    "<": _ordering(operator.lt),
    "<=": _ordering(operator.le),
    ">": _ordering(operator.gt),
    ">=": _ordering(operator.ge),
    "|": _bitwise("|", operator.or_),
    "^": _bitwise("^", operator.xor),
    "&": _bitwise("&", operator.and_),
    "..": _concatenate,
    "+": _arithmetic("+", operator.add),
    "-": _arithmetic("-", operator.sub),
    "*": _arithmetic("*", operator.mul),
    "/": _arithmetic("/", operator.truediv),
}
