"""The bitmap font of the HUD and the menus. Two faces, scaled by whole pixels only, cover every size between them."""

from game.view.lettering.faces import Face, face_for

__all__ = ["Face", "face_for"]
