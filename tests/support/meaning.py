"""The real model, for tests that ask for it. The first to do so on a machine fetches it into the cache folder."""

import pytest
from django.test import override_settings

from eventsite.lib import encoder
from eventsite.settings import DEFAULT_MEANING_MODEL

MODEL = DEFAULT_MEANING_MODEL


@pytest.fixture
def meaning():
    """Switch the model on in the test's own process."""
    with override_settings(MEANING_MODEL=MODEL):
        assert encoder.is_ready(), encoder.status().fault
        yield
