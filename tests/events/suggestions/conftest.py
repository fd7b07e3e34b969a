import pytest

from events.pages.suggestions import guards
from eventsite.models import SiteSettings


@pytest.fixture
def form_is_on(db, monkeypatch):
    SiteSettings.objects.create(takes_suggestions=True)
    monkeypatch.setattr(guards, "QUICKEST_SECONDS", 1e-9)
