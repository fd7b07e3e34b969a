import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.forms import model_to_dict

from eventsite.domain.keys import ApiKey, authenticate, bearer_token, create_key

pytestmark = pytest.mark.django_db


def test_the_command_prints_the_token_alone_and_stores_only_its_hash():
    output = StringIO()

    call_command("create_api_key", "Kiosk", "--rpc", stdout=output)

    [token] = output.getvalue().splitlines()
    key = authenticate(token)
    assert (key.name, key.can_rpc, key.agents) == ("Kiosk", True, [])
    assert token not in str(ApiKey.objects.values().get())


@pytest.mark.parametrize("name", [" ", "x" * 101])
def test_the_command_refuses_a_bad_name(name):
    with pytest.raises(CommandError, match="name: "):
        call_command("create_api_key", name)


@pytest.mark.parametrize("token", ["", "evk_wrong", "\0", "\ud800"])
def test_other_tokens_match_nothing(token):
    create_key("Kiosk")

    assert authenticate(token) is None


def test_the_admin_shows_a_token_once_and_can_revoke_it(admin_client):
    form = {"name": "Kiosk", "agents": ["events", "/api/inquire"], "requests_per_minute": 5}

    created = admin_client.post("/admin/eventsite/apikey/add/", form)

    token = re.search(r"evk_[\w-]+", created.text)[0]
    key = authenticate(token)
    assert key.agents == ["events", "/api/inquire"]
    assert "no-store" in created["Cache-Control"]
    for page in ("", f"{key.pk}/change/", f"{key.pk}/history/"):
        assert token not in admin_client.get(f"/admin/eventsite/apikey/{page}").text

    admin_client.post(f"/admin/eventsite/apikey/{key.pk}/change/", {**form, "name": "Foyer"})
    assert model_to_dict(authenticate(token))["name"] == "Foyer"

    admin_client.post("/admin/eventsite/apikey/", {"action": "revoke", "_selected_action": key.pk})
    assert authenticate(token) is None


def test_the_admin_keeps_a_key_limited_to_an_agent_that_is_gone(admin_client):
    key, _ = create_key("Kiosk", agents=["gone"])

    page = admin_client.get(f"/admin/eventsite/apikey/{key.pk}/change/")

    assert re.search(r'value="gone"[^>]* checked', page.text)


def test_a_key_can_be_widened_again(admin_client):
    key, token = create_key("Kiosk", agents=["events"])

    admin_client.post(f"/admin/eventsite/apikey/{key.pk}/change/", {"name": "Kiosk", "requests_per_minute": 5})

    assert authenticate(token).agents == []


def test_a_key_reaches_the_agents_it_names_or_else_the_public_ones():
    assert ApiKey().reaches("events", public=True)
    assert not ApiKey().reaches("staff", public=False)
    assert ApiKey(agents=["staff"]).reaches("staff", public=False)
    assert not ApiKey(agents=["staff"]).reaches("events", public=True)


async def test_each_key_has_its_own_rate(settings):
    settings.RATE_LIMITS = True
    slow, other = ApiKey(pk=-1, requests_per_minute=1), ApiKey(pk=-2)

    assert [await key.within_rate() for key in (slow, slow, other)] == [True, False, True]


@pytest.mark.parametrize(("header", "token"), [("Bearer a", "a"), ("bearer  a ", "a"), ("Basic a", ""), ("", "")])
def test_bearer_token(header, token):
    assert bearer_token(header) == token
