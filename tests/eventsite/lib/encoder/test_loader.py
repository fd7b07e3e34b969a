"""Fetching and converting, with a tiny model on a hub of our own."""

import hashlib
import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from eventsite.lib.encoder import State, Status, cache, loader
from eventsite.lib.encoder.states import UnusableModel
from tests.support.meaning import MODEL, make_tiny_model


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        folder = self.server.folder
        if self.path.startswith("/api/models/"):
            files = [{"rfilename": file.name} for file in folder.iterdir()]
            self.body = json.dumps({"id": "example/tiny", "siblings": files}).encode()
        else:
            self.body = (folder / self.path.partition("/resolve/main/")[2]).read_bytes()
        self.send_response(200)
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("Content-Length", len(self.body))
        self.send_header("ETag", hashlib.sha256(self.body).hexdigest())
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def folder(tmp_path, own_cache):
    return make_tiny_model(tmp_path / "model")


@pytest.fixture
def hub(folder, tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folder = folder
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_model_is_fetched_with_progress_and_only_once(hub, own_cache):
    first, second = [], []

    loader.load("example/tiny", first.append)
    model = loader.load("example/tiny", second.append)

    assert first == [Status(State.DOWNLOADING), Status(State.DOWNLOADING, 100), Status(State.CONVERTING)]
    assert second == []
    assert model.encode(["jazz"]).shape == (1, 32)
    assert list(own_cache.rglob("*.safetensors")) == []


def test_what_a_killed_attempt_has_fetched_is_not_fetched_again(hub):
    download = cache.converted_folder("example/tiny").with_suffix(".download")
    fetch = f"from eventsite.lib.encoder import hub; hub.download('example/tiny', '{download}', print)"
    subprocess.run([sys.executable, "-c", fetch], cwd=loader.PACKAGES, check=True)
    statuses = []

    loader.load("example/tiny", statuses.append)

    assert statuses == [Status(State.DOWNLOADING), Status(State.CONVERTING)]
    assert not download.exists()


def test_a_folder_stands_in_for_the_hub_and_new_weights_are_a_new_model(hub, folder):
    fetched, copied = (loader.load(source).manifest.identity for source in ("example/tiny", str(folder)))
    make_tiny_model(folder, seed=1)

    assert fetched == copied != loader.load(str(folder)).manifest.identity


def test_a_broken_download_is_refused_and_the_next_attempt_succeeds(hub, folder):
    weights = folder / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-100])
    with pytest.raises(UnusableModel):
        loader.load("example/tiny")

    make_tiny_model(folder)

    assert loader.load("example/tiny").manifest.dimensions == 32


def test_the_default_model_must_have_the_known_contents(hub):
    with pytest.raises(UnusableModel, match="arrived damaged"):
        loader.load(MODEL)


def test_a_damaged_conversion_is_made_again(folder):
    right = loader.load(str(folder)).encode(["jazz"])
    converted = cache.converted_folder(str(folder)) / "model.bin"
    converted.write_bytes(converted.read_bytes()[:-500] + bytes(500))

    assert (loader.load(str(folder)).encode(["jazz"]) == right).all()


def test_a_folder_without_a_model_says_what_it_lacks(folder):
    (folder / "model.safetensors").unlink()

    with pytest.raises(UnusableModel, match=r"model\.safetensors is missing"):
        loader.load(str(folder))
