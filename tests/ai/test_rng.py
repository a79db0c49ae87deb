from game.ai.rng import Rng


def test_rolls_are_even_and_repeat_from_a_seed():
    rng, twin = Rng(7), Rng(7)
    rolls = [rng.below(4) for _ in range(4000)]
    assert rolls == [twin.below(4) for _ in range(4000)]
    assert all(900 < rolls.count(face) < 1100 for face in range(4))
    assert {rng.weighted("abc", [1, 0, 3]) for _ in range(100)} == {"a", "c"}
