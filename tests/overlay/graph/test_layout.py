import pygame

from game.content.compiler import compile_rules
from game.content.disk import builtin_bundle
from game.content.plugins import BUILT_IN
from game.overlay.graph.layout import lay_out, place_cards, ports_of
from game.overlay.graph.view import TreeView
from game.records.thoughts import TreeNode
from game.sim.output import legend_of
from game.view.widgets import Ui


def test_in_every_built_in_tree_cards_never_overlap_and_children_lie_in_order_past_their_parent():
    legend, ui = legend_of(compile_rules(builtin_bundle(), {})), Ui()
    for outline in (*(kind.outline for kind in legend.kinds.values()), *legend.squads.values()):
        view = TreeView(outline)
        view.folded = set()
        places = place_cards(ui, lay_out(ui, view, BUILT_IN.nodes), pygame.Rect(0, 200, 900, 300))
        rects = list(places.values())
        assert len(rects) == len(outline) and all(len(rect.collidelistall(rects)) == 1 for rect in rects)
        for parent, children in enumerate(view.children):
            assert [places[child].y for child in children] == sorted(places[child].y for child in children)
            assert len(children) < 2 or all(places[child].x > places[parent].right for child in children)


def test_a_card_shows_every_port_even_with_quotes_in_it():
    node = TreeNode(-1, 0, "Near", "close", "a.xml", 1, 'to="{@target}" _while="say == "a b"" within="1.2"')
    assert ports_of(TreeView([node]).nodes[0]) == 'Near · to: {@target} · _while: say == "a b" · within: 1.2'
