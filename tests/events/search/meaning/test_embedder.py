import shutil
from datetime import timedelta

import pytest
from django.utils import timezone

from events.models import Event
from events.search import SearchQuery, search
from events.search.meaning import embedder, store
from eventsite.lib import encoder
from eventsite.models import Embedding
from tests.events.search.helpers import titles
from tests.events.search.meaning.catalogue import make_events
from tests.support.factories import make_event
from tests.support.meaning import make_tiny_model


@pytest.fixture
def encoded(monkeypatch):
    """The texts that reached the model."""
    seen, encode = [], encoder.encode
    monkeypatch.setattr(encoder, "encode", lambda texts: seen.extend(texts) or encode(texts))
    return seen


def spoil(file):
    file.write_bytes(file.read_bytes()[:-2000] + bytes(2000))


@pytest.mark.parametrize(
    "lose",
    [
        lambda: shutil.rmtree(store.folder()),
        lambda: store.commit_file().write_text("{"),
        lambda: spoil(store.folder() / store.read_commit().file),
    ],
)
def test_lost_vectors_come_back_from_the_database_without_the_model(embed, encoded, lose):
    make_events()
    embed()
    right = store.read_commit().records().tobytes()
    encoded.clear()

    lose()
    embed()

    assert (encoded, store.read_commit().records().tobytes()) == ([], right)


def test_only_a_changed_text_is_encoded_again(embed, encoded):
    make_events()
    embed()
    encoded.clear()

    Event.objects.update(sold_out=True)
    Event.objects.filter(title="Zorblax").update(description="Watch the **birds** of the marsh with binoculars.")
    embed()

    assert encoded == ["Zorblax. Watch the birds of the marsh with binoculars."]
    assert titles(about="observer les oiseaux") == ["Zorblax"]


def test_upcoming_events_come_first_and_drafts_never(embed, encoded):
    for title, start in [("Later", "2031-01-01"), ("Past", "2020-01-01"), ("Soon", "2030-01-01")]:
        make_event(title, start=start)
    make_event("Draft", published=False)

    embed()

    assert encoded == ["Soon", "Later", "Past"]


def test_another_model_redoes_the_vectors_and_never_uses_the_old_ones(embed, settings, tmp_path, own_cache):
    make_events()
    embed()

    settings.MEANING_MODEL = str(make_tiny_model(tmp_path / "model"))
    assert search(SearchQuery(about="jazz"))["about"]["by"] == "words"
    embed()

    assert search(SearchQuery(about="jazz"))["about"]["by"] == "meaning"
    assert store.read_commit().dimensions == 32
    assert len(list(store.folder().glob("*.vectors"))) == 1


def test_vectors_of_texts_that_are_gone_are_cleared_out(embed):
    make_events()
    embed()
    Event.objects.exclude(title="Zorblax").delete()

    embed()
    embedder.prune()
    assert (store.read_commit().count, Embedding.objects.count()) == (1, 20)

    Embedding.objects.update(made_at=timezone.now() - timedelta(days=8))
    embedder.prune()
    assert Embedding.objects.count() == 2
