"""The account that PostgreSQL runs as. It refuses to be root, so root lends it another."""

import os
import pwd
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from eventsite.lib.errors import StartupError


@dataclass(frozen=True)
class Account:
    """The default is our own."""

    user: int | None = None
    group: int | None = None

    @classmethod
    def for_folder(cls, folder: Path) -> "Account":
        """Our own account, or for root the cluster's owner.

        A cluster of root's is first given to the owner of the site's data folder, or failing that to `nobody`.
        """
        if os.geteuid() != 0:
            return cls()
        if not Path("/proc/self/fd").exists():
            raise StartupError("The private PostgreSQL cannot run as root here; use another user or set DATABASE_URL.")
        if folder.stat().st_uid == 0:
            site, nobody = folder.parents[1].stat(), pwd.getpwnam("nobody")
            owner = (site.st_uid, site.st_gid) if site.st_uid else (nobody.pw_uid, nobody.pw_gid)
            for path in [*folder.rglob("*"), folder]:
                os.lchown(path, *owner)
        return cls(folder.stat().st_uid, folder.stat().st_gid)

    def path_to(self, folder: Path, descriptor: int) -> str:
        """Another account may not pass through root's folders. An open descriptor spares it the walk."""
        return str(folder) if self.user is None else f"/proc/self/fd/{descriptor}"

    def run(self, command: Sequence[str | Path], *descriptors: int) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            user=self.user,
            group=self.group,
            extra_groups=None if self.user is None else [],
            pass_fds=descriptors,
            cwd="/",
            env={"PATH": os.defpath, "LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
