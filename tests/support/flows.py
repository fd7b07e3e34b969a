"""Real worker processes for a running Site."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.site import wait_until


@contextmanager
def worker(site, key, program, *arguments):
    """Yields the process once it serves. Its `times_connected()` counts reconnections too."""
    environment = os.environ | {"SITE_URL": site.url, "SITE_KEY": key}
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen([sys.executable, program, *arguments], env=environment, stderr=log)
        process.times_connected = lambda: Path(log.name).read_text().count("Serving the flow")
        try:
            wait_until(lambda: process.times_connected() or process.poll() is not None)
            assert process.poll() is None
            yield process
        finally:
            process.kill()
            process.wait()
            print(Path(log.name).read_text(), file=sys.stderr)
