from tests.replay.conftest import recorded

__all__ = ["recorded"]
