"""Django reads only compiled catalogues. They are made at the start, in a folder named after their sources' content."""

import atexit
import shutil
import tempfile
from hashlib import blake2b
from io import BytesIO
from pathlib import Path
from uuid import uuid4

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from platformdirs import user_cache_path


def compiled_catalogues(locale: Path) -> Path:
    """A folder for `LOCALE_PATHS`, with the compiled form of each .po file under `locale`."""
    sources = {path.relative_to(locale): path.read_bytes() for path in sorted(locale.glob("*/LC_MESSAGES/*.po"))}
    digest = blake2b(digest_size=8)
    for name, content in sources.items():
        digest.update(bytes(name) + content)
    folder = user_cache_path("eventsite") / f"locale-{digest.hexdigest()}"
    try:
        _compile_missing(sources, folder)
    except OSError:  # A service's account may have no home folder to write in.
        folder = Path(tempfile.mkdtemp(prefix="eventsite-locale-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        _compile_missing(sources, folder)
    return folder


def _compile_missing(sources: dict[Path, bytes], folder: Path) -> None:
    for name, content in sources.items():
        if (target := folder / name.with_suffix(".mo")).exists():
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        unfinished = target.with_suffix(f".{uuid4().hex}")  # Another process may be starting too.
        with unfinished.open("wb") as file:
            write_mo(file, read_po(BytesIO(content)))
        unfinished.replace(target)
