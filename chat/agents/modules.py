"""Load the modules that EVENTSITE_AGENT_MODULES names."""

import sys
import threading
import traceback
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from django.conf import settings

from eventsite.lib.errors import StartupError

_loading = threading.RLock()


def load_modules() -> None:
    """Cheap to call again."""
    with _loading:
        for entry in settings.AGENT_MODULES:
            _load(entry)


@cache
def _load(entry: str) -> None:
    try:
        import_module(_module_name(Path(entry).expanduser()) if entry.endswith(".py") else entry)
    except Exception as error:
        raise StartupError(f"EVENTSITE_AGENT_MODULES: {entry} could not be loaded: {_cause(error, entry)}") from error


def _module_name(file: Path) -> str:
    """Make a file importable, and its neighbours with it."""
    file = file.resolve(strict=True)
    sys.path.append(str(file.parent))
    spec = find_spec(file.stem)
    if not (spec and spec.origin and Path(spec.origin).resolve() == file):
        raise ImportError(f"another module is called {file.stem}; rename the file")
    return file.stem


def _cause(error: Exception, entry: str) -> str:
    if isinstance(error, ModuleNotFoundError) and f"{entry}.".startswith(f"{error.name}."):
        return "there is no such module; install it, put it on PYTHONPATH, or give the path of its .py file."
    text = str(error).partition("\n")[0].rstrip(".")
    steps = [step for step in traceback.extract_tb(error.__traceback__) if step.name == "<module>"]
    where = f" ({Path(steps[-1].filename).name}, line {steps[-1].lineno})" if steps else ""
    return f"{type(error).__name__}: {text}{where}."
