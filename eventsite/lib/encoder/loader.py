"""Loads a model into this process, after fetching and converting it if the cache lacks a whole copy."""

import sys
from collections.abc import Callable
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from eventsite.lib.encoder import cache
from eventsite.lib.encoder.states import State, Status, UnusableModel

if TYPE_CHECKING:
    from eventsite.lib.encoder.model import Model

PACKAGES = Path(__file__).resolve().parents[3]  # Where `-m` finds us, installed or not.

installers: set[Popen[str]] = set()
"""Those that are running, for whoever has to stop in a hurry."""


def load(source: str, report: Callable[[Status], None] = lambda status: None, *, threads: int = 1) -> "Model":
    from eventsite.lib.encoder.model import Model  # Web workers import this module, but never the runtime.

    folder = cache.converted_folder(source)
    manifest = cache.checked_manifest(folder) or _install(source, folder, report)
    return Model(folder, manifest, threads=threads)


def _install(source: str, folder: Path, report: Callable[[Status], None]) -> cache.Manifest:
    command = [sys.executable, "-m", "eventsite.lib.encoder.installer", source, str(folder)]
    statuses = TypeAdapter(Status)
    with Popen(command, cwd=PACKAGES, stdout=PIPE, stderr=DEVNULL, text=True) as installer:
        installers.add(installer)
        try:
            for status in map(statuses.validate_json, installer.stdout or []):
                if status.state is State.FAILED:
                    raise UnusableModel(status.fault)
                report(status)
        finally:
            installers.discard(installer)
    if manifest := cache.checked_manifest(folder):
        return manifest
    raise UnusableModel(f"its conversion ended with status {installer.returncode}, perhaps for lack of memory")
