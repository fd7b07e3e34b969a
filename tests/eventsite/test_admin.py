import uuid

import pytest
from django.test import Client

from eventsite.models import SiteSettings

pytestmark = pytest.mark.django_db


def test_site_settings_open_as_one_form_that_works_before_there_is_a_row(admin_client):
    form = admin_client.get("/admin/eventsite/sitesettings/", follow=True)

    for name in ("Town Hall", "Library"):
        saved = admin_client.post(form.request["PATH_INFO"], {"name": name, "colour": "#aa0000"}, follow=True)
        assert saved.status_code == 200
        assert SiteSettings.objects.get().name == name


@pytest.fixture
def try_password(settings, django_user_model):
    settings.RATE_LIMITS = True
    name = str(uuid.uuid4())
    django_user_model.objects.create_superuser(name, password="right")

    def attempt(password, address, username=name, browser=None):
        form = {"username": username, "password": password}
        return (browser or Client()).post("/admin/login/", form, REMOTE_ADDR=address).status_code

    return attempt


def test_guessing_is_throttled_without_locking_the_owner_out(try_password):
    assert [try_password("wrong", "192.0.2.1") for _ in range(11)] == [200] * 10 + [429]

    assert try_password("right", "192.0.2.1") == 429
    assert try_password("right", "192.0.2.2") == 302


def test_logins_that_succeed_do_not_count(try_password):
    assert {try_password("right", "192.0.2.3") for _ in range(12)} == {302}


def test_one_address_cannot_try_many_accounts(try_password):
    assert [try_password("wrong", "192.0.2.4", f"user{n}") for n in range(101)] == [200] * 100 + [429]


def test_many_addresses_cannot_try_one_account(try_password):
    assert [try_password("wrong", f"198.51.100.{n}") for n in range(101)] == [200] * 100 + [429]


@pytest.fixture
def known_browser(try_password):
    browser = Client()
    assert try_password("right", "192.0.2.9", browser=browser) == 302
    browser.post("/admin/logout/")
    return browser


def test_others_guesses_never_lock_out_a_browser_that_has_logged_in(try_password, known_browser, caplog):
    proxy = "192.0.2.5"
    for number in range(100):
        try_password("wrong", proxy)
        try_password("wrong", f"203.0.113.{number}")

    assert try_password("right", proxy) == try_password("right", "192.0.2.6") == 429
    assert try_password("right", proxy, browser=known_browser) == 302
    assert caplog.text.count(f"from {proxy}. If that is your proxy, add it to EVENTSITE_TRUSTED_PROXIES") == 1


def test_a_known_browser_cannot_guess_freely(try_password, known_browser):
    assert [try_password("wrong", "192.0.2.7", browser=known_browser) for _ in range(11)] == [200] * 10 + [429]


def test_a_browser_is_known_for_its_own_account_only(try_password, known_browser):
    for _ in range(10):
        try_password("wrong", "192.0.2.8", "another")

    assert try_password("wrong", "192.0.2.8", "another", known_browser) == 429
