import re

import pytest
from django.core.exceptions import ImproperlyConfigured

from eventsite.lib import env


@pytest.mark.parametrize(
    ("read", "value"),
    [
        (lambda name: env.switch(name, default=True), "maybe"),
        (lambda name: env.whole_number(name, default=1), "-3"),
        (lambda name: env.whole_number(name, default=1), "0"),
        (lambda name: env.whole_number(name, default=1, most=10), "11"),
        (env.networks, "proxy.example.org"),
        (env.web_address, "example.org"),
        (env.web_address, "http://example.org:port"),
        (env.site_address, "https://example.org/events"),
        (env.redis_address, "localhost:6379"),
        (env.redis_address, "redis://:hunter2@localhost:port"),
        (env.time_zone, "Mars/Olympus"),
        (env.time_zone, "Europe"),
        (env.database, "mysql://me:hunter2@localhost/events"),
        (env.database, "postgresql://me:hunter2@localhost:port/events"),
        (env.database, "postgresql://me:hunter2@localhost"),
        (env.data_folder, "/dev/null/data"),
    ],
)
def test_nonsense_is_refused_by_name_without_quoting_a_password(monkeypatch, read, value):
    monkeypatch.setenv("THE_SETTING", value)

    with pytest.raises(ImproperlyConfigured, match="THE_SETTING") as refusal:
        read("THE_SETTING")

    assert "hunter2" not in str(refusal.value)


def test_the_secret_is_made_once_and_only_its_owner_can_read_it(tmp_path):
    path = tmp_path / "secret"

    assert env.stored_secret(path) == env.stored_secret(path) != env.stored_secret(tmp_path / "other")
    assert path.stat().st_mode & 0o777 == 0o600


def test_every_variable_is_in_the_manual(settings):
    source = (settings.CHECKOUT / "eventsite/settings.py").read_text()
    manual = (settings.CHECKOUT / "docs/settings.md").read_text()
    read = set(re.findall(r'\w\(\s*"([A-Z]+_[A-Z_]+)"', source))
    read.remove("EVENTSITE_SERVED_URL")  # `serve` sets it for its children.

    assert read == set(re.findall(r"`([A-Z]+_[A-Z_]+)`", manual))
