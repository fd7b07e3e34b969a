import shutil

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import transaction

from events.models import Venue
from events.search import indexer
from events.search.snapshots import source
from tests.chat.builtin.catalogue import EVENTS


@pytest.fixture(scope="module")
def index(django_db_setup, django_db_blocker, tmp_path_factory):
    """The assistant reads only the index, so the rows that it was built from need not stay."""
    path = tmp_path_factory.mktemp("catalogue") / "events.csv"
    path.write_text(EVENTS)
    with django_db_blocker.unblock(), transaction.atomic():
        call_command("import_events", path)
        Venue.objects.filter(name="Copper Cellar").update(step_free=True)
        indexer.rebuild()
        transaction.set_rollback(True)
    yield
    shutil.rmtree(settings.INDEX_DIR, ignore_errors=True)
    source.forget()
