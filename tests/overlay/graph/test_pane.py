import pygame

from tests.view import driving


def cards(box):
    return {int(id.rpartition(".")[2]) for id in box.ids if id.startswith("graph.node.")}


def test_the_running_path_is_in_sight_and_the_graph_folds_pans_and_zooms(box):
    ui = box.wait(2).click("overlay.tab.Tree").pause().app.ui
    area, view = ui.rect_of("graph"), box.tree.view
    running = [index for index, status in enumerate(box.tree.statuses) if status == "R"]
    assert set(running) <= cards(box) and area.contains(ui.rect_of(f"graph.node.{running[-1]}"))
    assert len(cards(box.click("graph.Unfold"))) == len(view.nodes) > len(cards(box.click("graph.Fold")))

    root = box.pick(0).app.ui.rect_of("graph.node.0")
    box.drag(area.move(-4, 4).topright, area.move(-34, 4).topright)
    assert ui.rect_of("graph.node.0").x == root.x - 30
    box.send([pygame.event.Event(pygame.MOUSEWHEEL, x=0, y=1)])
    assert ui.rect_of("graph.node.0").width > root.width
    box.click("graph.Fit").send(driving.click(ui.rect_of("graph.node.0").midright))
    assert cards(box) == {0}
