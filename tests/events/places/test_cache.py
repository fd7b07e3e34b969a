import pytest

from events.places import cache
from events.places.table import key_hash, write_table


@pytest.fixture
def compilations(monkeypatch):
    """Stands a tiny table in for the real one, which takes seconds to compile."""
    done = []

    def compile_tiny(file):
        write_table([("first", [key_hash("a")]), (["second", 2], [key_hash("b"), key_hash("a")])], file)
        file.flush()
        done.append(file)

    monkeypatch.setattr(cache, "_compile", compile_tiny)
    return done


def load(monkeypatch, folder):
    monkeypatch.setattr(cache, "user_cache_path", lambda name: folder / name)
    return cache.gazetteer.__wrapped__()


def test_it_is_compiled_once(compilations, monkeypatch, tmp_path):
    load(monkeypatch, tmp_path)
    table = load(monkeypatch, tmp_path)

    assert len(compilations) == 1
    assert [table.get(key) for key in "abc"] == [["first", ["second", 2]], [["second", 2]], []]


def test_it_works_without_a_cache_folder(compilations, monkeypatch, tmp_path):
    (tmp_path / "not-a-folder").touch()

    assert load(monkeypatch, tmp_path / "not-a-folder").get("b") == [["second", 2]]
