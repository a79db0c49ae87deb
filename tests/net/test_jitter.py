import random

from game.net.jitter import JitterBuffer


def test_it_deepens_under_jitter_and_recovers_without_losing_anything():
    dice, buffer, sent, popped = random.Random(1), JitterBuffer(20), 0, []
    for tick in range(1200):
        while sent <= tick - (dice.randint(0, 5) if tick < 600 else 0):
            buffer.push(sent)
            sent += 1
        popped.append(buffer.pop())
    assert [item for items in popped for item in items] == list(range(sent - len(buffer)))
    assert sum(len(items) != 1 for items in popped[100:600]) < 10
    assert len(buffer) <= 1


def test_a_burst_is_caught_up_with_at_once():
    buffer = JitterBuffer(10)
    for item in range(100):
        buffer.push(item)
    assert (len(buffer.pop()), len(buffer)) == (95, 5)
