from tests.overlay.conftest import assets, box, opened

__all__ = ["assets", "box", "opened"]
