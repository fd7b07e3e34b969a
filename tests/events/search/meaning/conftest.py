import shutil

import pytest

from events.search.meaning import embedder, store


@pytest.fixture
def embed(meaning, reindex):
    """Call it to make what the test has stored searchable by meaning."""
    yield lambda: (reindex(), embedder.catch_up())
    shutil.rmtree(store.folder(), ignore_errors=True)
