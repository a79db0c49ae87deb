from tests.runner.bots.staging import at_exit


def test_it_rolls_past_enemies_and_loot_without_a_shot(staged):
    session = staged("sprinter", "################ #@.......S....># #..!...........# ################", "health = 0.5")
    frames = [session.advance().snapshot for _ in range(130)]
    assert any(map(at_exit, frames)) and any(frame.players[0].pose == "dodge" for frame in frames)
    assert not any(event.type in ("shot", "pickup") for frame in frames for event in frame.events)
