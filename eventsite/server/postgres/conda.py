"""Install conda-forge's build of a program that the machine lacks."""

import asyncio
import fcntl
import os
import sys
from pathlib import Path

import platformdirs

from eventsite.lib.errors import StartupError

FINISHED = ".finished"


def install(package: str, version: str) -> Path:
    """The folder of the package's programs, downloaded if need be."""
    prefix = _prefix(package, version)
    if (prefix / FINISHED).exists():
        return prefix / "bin"
    umask = os.umask(0o022)
    try:
        prefix.mkdir(parents=True, exist_ok=True)
        with (prefix / ".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (prefix / FINISHED).exists():  # Another command may have held the lock.
                print(f"Downloading {package} {version} from conda-forge into {prefix} ...", file=sys.stderr)
                asyncio.run(_download(f"{package} {version}.*", prefix))
                (prefix / FINISHED).touch()
    except Exception as error:  # py-rattler's errors share no base class.
        reason = " ".join(str(error).partition("\n")[0].split()).rstrip(".")
        raise StartupError(f"Could not download {package} {version} ({reason})") from None
    finally:
        os.umask(umask)
    return prefix / "bin"


def _prefix(package: str, version: str) -> Path:
    """Root's copy goes outside its home, because it runs as an account that cannot look in there."""
    cache = platformdirs.site_cache_path if os.geteuid() == 0 else platformdirs.user_cache_path
    return cache("eventsite") / f"{package}-{version}"


async def _download(spec: str, prefix: Path) -> None:
    import rattler

    records = await rattler.solve(["conda-forge"], [spec], virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, prefix, show_progress=False)
