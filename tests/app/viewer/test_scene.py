import pygame

from game.app.viewer.transport.ruler import spots_by_row


def test_the_world_keeps_half_the_window_with_findings_open_and_an_enemys_row_has_only_its_own_marks(watch):
    window, viewing = watch(120, size=(1280, 720))
    viewing.reel.add_bookmark(60, "note")
    view = window.tap(pygame.K_l).top.viewing.show.camera.viewport
    assert "drawer.close" in window.app.ui.ids and view.width * view.height >= 1280 * 720 / 2
    rows = spots_by_row(viewing)
    assert "noticed" in [spot.type for spot in rows["a"]] and "bookmark" in [spot.type for spot in rows[""]]
    assert all(name in spot.who for name, row in rows.items() if name for spot in row)


def test_after_a_seek_the_graph_shows_the_results_that_playing_there_shows(watch):
    window, viewing = watch(1)
    overlay = viewing.overlay
    overlay.choices.tab = "Tree"
    viewing.select("a")

    def results():
        tree = window.send().top.viewing.overlay._last[2].tree
        return overlay.trees.results_of(tree, viewing.tick)

    window.send()
    for _ in range(100):
        viewing.step(1)
    played = results()
    viewing.go_to(200)
    viewing.go_to(101)
    assert results() == played and any(result.age for result in played.values())
