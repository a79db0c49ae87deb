from tests.runner.coop.conftest import party

__all__ = ["party"]
