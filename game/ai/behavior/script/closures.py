"""A script's syntax to nested closures, with each key already resolved to its blackboard."""

from collections.abc import Callable
from typing import Any

from ..blackboard import Scope
from ..brain import Brain
from ..values import Fault, decimal, is_number, to_switch
from .operators import OPERATORS, complement
from .syntax import COMPARISONS, Assignment, Chain, Choice, Constant, Expression, Name, Prefix

Code = Callable[[Brain[Any]], Any]


def compile_script(statements: tuple[Expression, ...], scope: Scope) -> Code:
    *earlier, last = (_compile(statement, scope) for statement in statements)

    def run(brain: Brain[Any]) -> Any:
        for statement in earlier:
            statement(brain)
        return last(brain)

    return run if earlier else last


def _compile(expression: Expression, scope: Scope) -> Code:
    match expression:
        case Constant(value):
            return lambda brain: value
        case Name(key):
            return scope.resolve(key).read
        case Prefix(sign, operand):
            inner = _compile(operand, scope)
            subtract = OPERATORS["-"]
            if sign == "-":
                return lambda brain: subtract(0.0, inner(brain))
            if sign == "~":
                return lambda brain: complement(inner(brain))
            return lambda brain: 0.0 if to_switch(inner(brain)) else 1.0
        case Choice():
            test = _compile(expression.test, scope)
            then = _compile(expression.then, scope)
            otherwise = _compile(expression.otherwise, scope)
            return lambda brain: then(brain) if to_switch(test(brain)) else otherwise(brain)
        case Chain():
            return _chain(expression, scope)
        case Assignment():
            return _assignment(expression, scope)


def _chain(chain: Chain, scope: Scope) -> Code:
    first = _compile(chain.first, scope)
    rest = [(OPERATORS[sign], _compile(operand, scope)) for sign, operand in chain.rest]

    def fold(brain: Brain[Any]) -> Any:
        value = first(brain)
        for apply, operand in rest:
            value = apply(value, operand(brain))
        return value

    def compare(brain: Brain[Any]) -> float:
        left = first(brain)
        for holds, operand in rest:
            right = operand(brain)
            if not holds(left, right):
                return 0.0
            left = right
        return 1.0

    return compare if chain.rest[0][0] in COMPARISONS else fold


def _assignment(assignment: Assignment, scope: Scope) -> Code:
    key = scope.resolve(assignment.key)
    operand = _compile(assignment.value, scope)
    creates = assignment.sign == ":="
    combine = OPERATORS.get(assignment.sign[:-1])

    def assign(brain: Brain[Any]) -> Any:
        value = operand(brain)
        old = key.peek(brain)
        if old is None and not creates:
            raise Fault(f"the key '{key.spelt}' is not set; create it with :=")
        if combine:
            value = combine(old, value)
        elif isinstance(value, str) and is_number(old) and (number := decimal(value)) is not None:
            value = number
        key.write(brain, value)
        return value

    return assign
