import pytest
from django.conf import settings
from hypothesis import settings as hypothesis_settings

pytest_plugins = [
    "tests.support.browser",
    "tests.support.index",
    "tests.support.mail",
    "tests.support.meaning",
    "tests.support.outside",
    "tests.support.scripted_model",
    "tests.support.site",
]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Run the private PostgreSQL for as long as the test database exists."""
    with settings.PRIVATE_CLUSTER.in_use():
        yield
