"""The processes of a running Site, and of the services that tests start."""

import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil

from eventsite.server.postgres import conda
from tests.support.site import wait_until


def children(site):
    return [child for child in psutil.Process(site.process.pid).children() if is_alive(child)]


def workers(site):
    def listens(process):
        return any(c.status == psutil.CONN_LISTEN and c.laddr.port == site.port for c in process.net_connections())

    return _children_where(site, listens)


def indexer(site):
    def holds_the_lock(process):
        return any(file.path.endswith("index.lock") for file in process.open_files())

    return wait_until(lambda: _children_where(site, holds_the_lock))[0]


def postmaster(site):
    return psutil.Process(int((site.data_dir / "postgres/data/postmaster.pid").read_text().split()[0]))


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def _children_where(site, condition):
    found = []
    for child in children(site):
        with suppress(psutil.Error):
            if condition(child):
                found.append(child)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def program(name, version):
    """The machine's, or else conda-forge's."""
    with ThreadPoolExecutor(1) as pool:  # A download runs an event loop, and the test's thread may have one already.
        return shutil.which(name) or pool.submit(conda.install, name, version).result() / name


class Service:
    """A server on a loopback port, for the length of a `with` block that can be entered again."""

    def __init__(self, port, *command):
        self.port, self.command = port, [str(part) for part in command]

    def __enter__(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL)
        wait_until(lambda: self.process.poll() is not None or is_listening(self.port))
        assert self.process.poll() is None
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        self.process.wait()


class Redis(Service):
    def __init__(self):
        port = free_port()
        super().__init__(port, program("redis-server", "8"), "--bind", "127.0.0.1", "--port", port, "--save", "")
        self.url = f"redis://127.0.0.1:{port}/0"
