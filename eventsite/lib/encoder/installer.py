"""A program that fetches and converts a model, and prints how far it is. Its memory, over a gigabyte, ends with it."""

import dataclasses
import json
import shutil
import sys
from functools import lru_cache
from pathlib import Path

from eventsite.lib.encoder import cache, hub
from eventsite.lib.encoder.conversion import convert
from eventsite.lib.encoder.states import State, Status


def install(source: str, target: Path) -> None:
    with cache.locked(target):
        if cache.checked_manifest(target):  # Another site held the lock.
            return
        # An attempt that was killed, as for lack of memory, leaves its files here, and they are not fetched again.
        download = target.with_suffix(".download")
        try:
            if not cache.is_folder(source):
                report(Status(State.DOWNLOADING))
                hub.download(source, download, lambda percent: report(Status(State.DOWNLOADING, percent)))
            report(Status(State.CONVERTING))
            convert(Path(source) if cache.is_folder(source) else download, target)
        finally:
            shutil.rmtree(download, ignore_errors=True)


@lru_cache(maxsize=1)  # Says nothing twice in a row.
def report(status: Status) -> None:
    print(json.dumps(dataclasses.asdict(status)), flush=True)


if __name__ == "__main__":
    try:
        install(sys.argv[1], Path(sys.argv[2]))
    except Exception as error:  # The libraries' errors share no base class.
        report(Status(State.FAILED, fault=str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__))
