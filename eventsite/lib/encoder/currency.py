"""Whether everything that should be found by meaning can be. Each owner of vectors has a say."""

from collections.abc import Callable

from eventsite.lib.encoder.client import status
from eventsite.lib.encoder.states import State

_checks: list[Callable[[], bool]] = []


def currency_check(check: Callable[[], bool]) -> Callable[[], bool]:
    """Give a function a say. It runs in a web worker's thread once the model is ready, and may use the database."""
    _checks.append(check)
    return check


def is_current() -> bool:
    if (state := status().state) is not State.READY:
        return state is State.OFF
    verdicts = [check() for check in _checks]  # All of them, as asking may set one to work.
    return all(verdicts)
