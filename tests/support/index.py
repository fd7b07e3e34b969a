import shutil

import pytest
from django.conf import settings

from events.search import indexer
from events.search.snapshots import source


@pytest.fixture
def reindex(db):
    """Call it to make what the test has stored searchable.

    It rebuilds, because the change log shows nothing of a transaction that a test never commits.
    """
    yield indexer.rebuild
    shutil.rmtree(settings.INDEX_DIR, ignore_errors=True)
    source.forget()
