from tests.support.tools import api, server

__all__ = ["api", "server"]
