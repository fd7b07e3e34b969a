class IndexNotReady(Exception):
    """There is no usable index yet."""


class QueryError(ValueError):
    """A parameter that is well formed but cannot be searched for."""

    def __init__(self, param: str, message: str) -> None:
        super().__init__(f"{param}: {message}")
        self.param = param
        self.message = message
