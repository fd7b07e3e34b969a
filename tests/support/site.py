"""A real `eventsite serve`, on its own data folder and a free port."""

import fcntl
import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from functools import cache
from pathlib import Path

import psycopg
import pytest

from eventsite.server.postgres.cluster import ROLE, Cluster

CHECKOUT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, str(CHECKOUT / "manage.py")]
PATIENCE_SECONDS = 120


def wait_until(condition, seconds=PATIENCE_SECONDS):
    """Poll until `condition()` is true, and return what it gave."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still false after {seconds} s: {condition}")
        time.sleep(0.05)
    return result


class Site:
    """`with Site(folder, "--demo", OPENAI_BASE_URL=...) as site:` serves until the block ends.

    Positional arguments go to `serve`, and keywords are its environment. Rate limits and search by meaning are off
    unless they turn them on. `run` also works outside the block, and the block can be entered again.
    """

    def __init__(self, folder, *arguments, port=0, migrated=True, **environment):
        self.folder = Path(folder).resolve()
        self.data_dir = self.folder / "data"
        self.arguments = [str(argument) for argument in arguments]
        self.port = port
        self.environment = _environment(self.data_dir) | {name: str(value) for name, value in environment.items()}
        self.admin_password = None
        self.folder.mkdir(parents=True, exist_ok=True)
        if migrated and not self.data_dir.exists() and "DATABASE_URL" not in environment:
            subprocess.run(["cp", "-pR", _migrated_data_dir(), self.data_dir], check=True)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        print(self.log, file=sys.stderr)  # pytest shows it when a test fails.

    def start(self):
        """Start serving, on the same port as before if there was one, and wait until the site is healthy."""
        with tempfile.NamedTemporaryFile(dir=self.folder, prefix="serve-", suffix=".log", delete=False) as log:
            self.log_file = Path(log.name)
            command = [*COMMAND, "serve", "--port", str(self.port), *self.arguments]
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        try:
            wait_until(lambda: self._is_running() and "Ctrl-C" in self.log)
            self.port = self.port or int(re.search(r"http://\S+:(\d+)/", self.log)[1])
            if password := re.search(r"Password: (\S+)", self.log):
                self.admin_password = password[1]
            wait_until(lambda: self._is_running() and self.health())
        except BaseException:
            self.__exit__()
            raise

    def stop(self):
        self.process.terminate()
        self.process.wait(PATIENCE_SECONDS)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def ws_url(self):
        """The site's root for sockets: add `/ws/chat/`."""
        return f"ws://127.0.0.1:{self.port}"

    @property
    def log(self):
        return self.log_file.read_text()

    @property
    def database_url(self):
        private = f"postgresql://{ROLE}@/postgres?host={Cluster(self.data_dir / 'postgres').socket_folder}"
        return self.environment.get("DATABASE_URL", private)

    def health(self):
        """What /healthz reports, or nothing while the site is not healthy."""
        try:
            with urllib.request.urlopen(f"{self.url}/healthz", timeout=2) as response:
                return json.load(response)
        except OSError:
            return {}

    def run(self, *arguments, check=True):
        """Run a command on the site's data folder. Returns the CompletedProcess, with text output."""
        command = [*COMMAND, *map(str, arguments)]
        result = subprocess.run(command, env=self.environment, capture_output=True, text=True, cwd=self.folder)
        assert not check or result.returncode == 0, result.stdout + result.stderr
        return result

    def sql(self, query, params=None):
        """Run and commit a statement. Returns its rows, as tuples."""
        with psycopg.connect(self.database_url, autocommit=True) as connection:
            cursor = connection.execute(query, params)
            return [] if cursor.description is None else cursor.fetchall()

    def import_csv(self, text):
        """Import events, and return once a search finds them."""
        path = self.folder / "events.csv"
        path.write_text(text)
        self.run("import_events", path)
        self.wait_for_index()

    def wait_for_index(self):
        """Return once searches reflect everything committed so far."""
        wait_until(lambda: self._is_running() and self.health().get("index_is_current"))

    def wait_for_meaning(self):
        """Return once the model is ready, and everything committed so far can be found by meaning."""
        wait_until(lambda: self._is_running() and self.health().get("meaning_is_current"), seconds=900)

    def _is_running(self):
        assert self.process.poll() is None, "The site stopped."
        assert self.log.count("worker 1 ended") < 3, "The site's worker keeps dying."
        return True


@pytest.fixture(scope="module")
def live_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site


def _environment(data_dir):
    ours = ("EVENTSITE_", "OPENAI_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {
        "EVENTSITE_DATA_DIR": str(data_dir),
        "EVENTSITE_TIME_ZONE": "UTC",
        "EVENTSITE_RATE_LIMITS": "off",
        "EVENTSITE_MEANING_MODEL": "off",
    }


@cache
def _migrated_data_dir():
    """A data folder to copy, which is far quicker than making one. It is kept until a migration changes."""
    sources = [*sorted(CHECKOUT.glob("*/migrations/*.py")), *sorted(CHECKOUT.glob("*/apps.py"))]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
    folder = CHECKOUT / ".pytest_cache" / "sites" / digest
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "data").exists():
            draft = tempfile.mkdtemp(dir=folder)
            subprocess.run([*COMMAND, "migrate", "-v0", "--skip-checks"], env=_environment(draft), check=True)
            Path(draft).rename(folder / "data")
    return folder / "data"
