"""What root makes in another user's data folder belongs to that user, or the site could not read it."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def inherit_owner(path: Path) -> None:
    """Give a new file or folder to the owner of the folder that it is in."""
    if os.geteuid() == 0:
        parent = path.parent.stat()
        with suppress(PermissionError):  # A network mount may not let root do so.
            os.lchown(path, parent.st_uid, parent.st_gid)


@contextmanager
def on_behalf_of_owner(data_dir: Path) -> Iterator[None]:
    owner = data_dir.stat()
    try:
        yield
    finally:
        if os.geteuid() == 0 and owner.st_uid != 0:
            for _path, folders, files, descriptor in os.fwalk(data_dir):
                for name in folders + files:
                    with suppress(FileNotFoundError, PermissionError):
                        _hand_over(name, descriptor, owner)


def _hand_over(name: str, folder: int, owner: os.stat_result) -> None:
    """Never through a link, with which the owner could ask for any file of root's."""
    found = os.stat(name, dir_fd=folder, follow_symlinks=False)
    if found.st_uid == 0 and (found.st_nlink == 1 or stat.S_ISDIR(found.st_mode)):
        os.chown(name, owner.st_uid, owner.st_gid, dir_fd=folder, follow_symlinks=False)
