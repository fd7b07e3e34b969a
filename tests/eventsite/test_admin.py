import uuid

import pytest
from django.test import Client

from eventsite.models import SiteSettings

pytestmark = pytest.mark.django_db


def test_site_settings_open_as_one_form_that_works_before_there_is_a_row(admin_client):
    form = admin_client.get("/admin/eventsite/sitesettings/", follow=True)

    assert "http://testserver/widget.js" in form.text
    for name in ("Town Hall", "Library"):
        saved = admin_client.post(form.request["PATH_INFO"], {"name": name, "colour": "#aa0000"}, follow=True)
        assert saved.status_code == 200
        assert SiteSettings.objects.get().name == name


@pytest.fixture
def try_password(settings, django_user_model):
    settings.RATE_LIMITS = True
    name = str(uuid.uuid4())
    django_user_model.objects.create_superuser(name, password="right")

    def attempt(password, address, username=name):
        form = {"username": username, "password": password}
        return Client(REMOTE_ADDR=address).post("/admin/login/", form).status_code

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
