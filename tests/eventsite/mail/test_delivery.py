import ssl
from datetime import timedelta

import trustme
from aiosmtpd.smtp import AuthResult
from django.utils import timezone

from eventsite.mail import post
from eventsite.models import Mail, SiteSettings
from tests.events.admin.forms import act
from tests.support.mail import SENDER, MailServer, delivered, send_through

OUTBOX = "/admin/eventsite/mail/"


def write(*recipients, title="Choir"):
    post("suggestion_received", recipients, title=title, link="https://example.org/")


def time_passes():
    Mail.objects.update(due_at=timezone.now())


def test_each_recipient_gets_one_plain_message_in_which_text_stays_text(mail_server):
    SiteSettings.objects.create(name='Café, "Leeds"')
    write("A@example.org", "a@example.org", "", "b@example.org", title="<b>Tea & 茶</b>\r\nBcc: c@example.org")

    first, second = delivered(mail_server)

    assert sorted([*first.recipients, *second.recipients]) == ["a@example.org", "b@example.org"]
    assert first["Subject"].strip() == "Suggested event: <b>Tea & 茶</b> Bcc: c@example.org"
    assert [(each.display_name, each.addr_spec) for each in first["From"].addresses] == [('Café, "Leeds"', SENDER)]
    assert (first.get_content_type(), first["Bcc"]) == ("text/plain", None)
    assert "\n> <b>Tea & 茶</b> Bcc: c@example.org\n" in first.text
    assert not Mail.objects.exists()


def test_mail_outlasts_a_server_that_is_away(mail_server):
    write("a@example.org", "b@example.org")
    mail_server.stop()
    waits = []
    for _ in range(12):
        time_passes()
        assert delivered(mail_server) == []
        waits.append(round((Mail.objects.first().due_at - timezone.now()).total_seconds() / 5) * 5)
    mail_server.start()

    assert (waits[:3], waits[-1]) == ([5, 10, 20], 3600)
    assert delivered(mail_server) == []
    time_passes()
    assert len(delivered(mail_server)) == 2
    assert not Mail.objects.exists()


def test_a_refused_message_holds_up_no_other_and_waits_in_the_admin(mail_server, admin_client):
    mail_server.answers = {"busy@example.org": "451 Try later", "gone@example.org": "550 No such user"}
    write("busy@example.org", "gone@example.org", "here@example.org")

    assert [message.recipients for message in delivered(mail_server)] == [["here@example.org"]]
    busy, gone = Mail.objects.order_by("recipient")
    assert busy.due_at < timezone.now() + timedelta(hours=1) < gone.due_at
    assert "No such user" in admin_client.get(OUTBOX).text

    mail_server.answers = {}
    act(admin_client, "try_now", [busy, gone], OUTBOX)
    assert len(delivered(mail_server)) == 2


def test_the_password_goes_only_to_a_server_with_a_trusted_certificate(db, settings, monkeypatch, tmp_path):
    authority, context, logins = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    authority.issue_cert("127.0.0.1").configure_cert(context)

    def authenticator(server, session, envelope, mechanism, login):
        logins.append(tuple(login))
        return AuthResult(success=True)

    with MailServer(tls_context=context, require_starttls=True, authenticator=authenticator) as server:
        send_through(server, settings)
        settings.EMAIL_USE_TLS, settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = True, "me", "secret"
        write("a@example.org")
        assert (delivered(server), logins) == ([], [])

        authority.cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        time_passes()
        assert (len(delivered(server)), logins) == (1, [(b"me", b"secret")])


def test_with_no_mail_set_up_nothing_piles_up(db):
    write("a@example.org")

    assert not Mail.objects.exists()
