from game.ai.query import (
    check_fallbacks,
)
from tests.ai.query.stage import query


def test_unknown_and_circular_fallbacks():
    chains = {"a": "b", "b": "c", "c": "b", "lost": "lots", "fine": ""}
    problems = check_fallbacks({name: query(fallback=to) for name, to in chains.items()})
    assert {name: problem.cause for name, problem in problems.items()} == {
        "b": "fallbacks go round in a circle: b -> c -> b",
        "c": "fallbacks go round in a circle: c -> b -> c",
        "lost": "unknown query 'lots'; did you mean 'lost'?",
    }
