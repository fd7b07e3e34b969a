import pytest
from django.core.exceptions import ImproperlyConfigured

from eventsite.lib.mail_server import MailServer, mail_server

FROM = "events+site@example.org"


@pytest.mark.parametrize(
    ("address", "server"),
    [
        ("", MailServer()),
        (f"smtp://me:p%2Fw@example.org?from={FROM}", ("example.org", 587, "me", "p/w", True, False, FROM)),
        (f"smtps://{FROM}:pw@example.org", ("example.org", 465, FROM, "pw", False, True, FROM)),
        (f"smtp://localhost:2525/?from={FROM}", ("localhost", 2525, "", "", False, False, FROM)),
        (f"smtp://relay?tls=off&from={FROM}", ("relay", 25, "", "", False, False, FROM)),
    ],
)
def test_one_address_says_it_all(monkeypatch, address, server):
    monkeypatch.setenv("MAIL", address)

    assert mail_server("MAIL") == server


@pytest.mark.parametrize(
    "address",
    [
        "example.org",
        "smtp://me:secret@example.org",
        f"imap://me:secret@example.org?from={FROM}",
        f"smtp://me:secret/more@example.org?from={FROM}",
        f"smtp://me:secret@example.org:port?from={FROM}",
        f"smtp://me:secret@example.org?from={FROM}&ssl=on",
        f"smtp://me:secret@example.org?from={FROM}&tls=maybe",
    ],
)
def test_nonsense_is_refused_without_the_password(monkeypatch, address):
    monkeypatch.setenv("MAIL", address)

    with pytest.raises(ImproperlyConfigured, match="MAIL must look like") as refusal:
        mail_server("MAIL")

    assert "secret" not in str(refusal.value)
