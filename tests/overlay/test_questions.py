from game.app.viewer import open_file
from game.explain.idle import attack_nodes
from game.overlay.subject import Enemy
from tests.app.window_driver import Driver
from tests.replay.games import hall_session, record


def test_after_a_seek_the_viewer_looks_back_for_the_counts_and_the_values(tmp_path):
    record(hall_session(tmp_path), tmp_path / "hall.replay")
    window = Driver((768, 432))
    try:
        open_file(window.app, tmp_path / "hall.replay")
        viewing = window.top.viewing
        viewing.go_to(230, "b")
        window.send()
        questions, enemy = viewing.overlay.questions, Enemy(viewing.subject, 1)
        questions.why_not(enemy, attack_nodes(enemy.legend))
        questions.work(float("inf"))
        answer = questions.why_not(enemy, attack_nodes(enemy.legend))
    finally:
        window.close()
    assert answer.ticks == 230
    assert "alert is 'unaware'" in answer.blockers[0].values
