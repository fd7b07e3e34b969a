import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from eventsite.models import Mail
from tests.events.admin.forms import act, submit
from tests.support.mail import delivered, link_in

ADD_COORDINATOR = "/admin/events/organiser/add-coordinator/"
FORGOTTEN = "/admin/password/forgotten/"
PASSWORD = "seven quiet herons"


def invite(admin_client, **account):
    return submit(admin_client, ADD_COORDINATOR, username="helper", all_organisers="on", confirmed=1, **account)


def link_on(page):
    return re.search(r'class="to-copy">(.*?)<', page.text)[1]


def choose_password(link):
    """Whether the link led into the admin."""
    client = Client()
    form = client.get(link, follow=True)
    page = client.post(form.request["PATH_INFO"], {"new_password1": PASSWORD, "new_password2": PASSWORD}, follow=True)
    return page.request["PATH_INFO"] == "/admin/"


def test_an_invitation_comes_by_mail_and_works_once(admin_client, mail_server):
    assert "on its way to helper@example.org" in invite(admin_client, email="helper@example.org").text
    assert not Client().login(username="helper", password="")

    [message] = delivered(mail_server)

    assert message.recipients == ["helper@example.org"]
    assert "Your username is helper." in message.text
    assert [choose_password(link_in(message)) for _ in range(2)] == [True, False]
    assert Client().login(username="helper", password=PASSWORD)


def test_with_no_mail_an_invitation_is_a_link_to_copy_and_can_be_made_again(admin_client):
    page = invite(admin_client, email="helper@example.org")

    assert "Copy this link" in page.text
    assert choose_password(link_on(page))
    assert "This site sends no mail" in Client().get(FORGOTTEN).text
    again = act(admin_client, "invite_again", [User.objects.get(username="helper")], "/admin/auth/user/")
    assert choose_password(link_on(again))


def test_half_a_password_is_no_invitation(admin_client):
    assert "This field is required" in invite(admin_client, password1=PASSWORD).text
    assert not User.objects.filter(username="helper").exists()


@pytest.mark.parametrize("public_url", ["", "https://events.example.org"])
def test_a_link_never_comes_from_the_host_of_the_request(admin_user, client, mail_server, settings, public_url):
    settings.ALLOWED_HOSTS, settings.PUBLIC_URL = ["*"], public_url

    client.post(FORGOTTEN, {"email": admin_user.email.upper()}, headers={"Host": "elsewhere.example"})

    [message] = delivered(mail_server)
    assert link_in(message).startswith(f"{public_url or settings.SERVED_URL}/admin/password/")
    assert "elsewhere" not in message.as_string()
    assert choose_password(link_in(message))


def test_forgetting_tells_nobody_who_has_an_account_and_fills_no_mailbox(admin_user, client, mail_server, settings):
    settings.RATE_LIMITS = True
    User.objects.create_user("former", "former@example.org", PASSWORD, is_staff=True, is_active=False)
    assert FORGOTTEN in client.get("/admin/login/").text

    addresses = ["nobody@example.org", "former@example.org", *[admin_user.email] * 5]
    pages = [client.post(FORGOTTEN, {"email": address}, follow=True) for address in addresses]

    assert all("If an account has that address" in page.text for page in pages)
    assert [message.recipients for message in delivered(mail_server)] == [[admin_user.email]] * 3


def test_a_mail_that_waits_holds_no_link(admin_user, client, mail_server):
    client.post(FORGOTTEN, {"email": admin_user.email})
    stored = str(Mail.objects.values().get())

    [message] = delivered(mail_server)

    assert link_in(message).split("/")[-2].partition("-")[2] not in stored
    assert "/admin/" not in stored
    assert choose_password(link_in(message))


@pytest.mark.parametrize("change", [{"email": "right@example.org"}, {"password": "!another"}, {"is_active": False}])
def test_an_invitation_that_waits_is_dropped_once_its_account_changes(admin_client, mail_server, change):
    invite(admin_client, email="mistyped@example.org")

    User.objects.filter(username="helper").update(**change)

    assert delivered(mail_server) == []
    assert not Mail.objects.exists()
