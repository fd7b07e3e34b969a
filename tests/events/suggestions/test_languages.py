import pytest
from django.test import Client

from tests.events.admin.forms import page_of
from tests.events.suggestions.sender import SENDER, send, suggest
from tests.support.mail import delivered

pytestmark = pytest.mark.usefixtures("form_is_on")


def german():
    return Client(headers={"Accept-Language": "de-CH"})


def test_the_form_says_what_is_wrong_in_the_senders_language():
    page = send(german(), start_date="2001-01-01", title="").text

    assert "Datum: Das liegt in der Vergangenheit." in page
    assert "Titel: Dieses Feld ist zwingend erforderlich." in page


def test_the_sender_gets_mail_in_their_language_and_staff_in_english(admin_client, admin_user, mail_server):
    suggestion = suggest(client=german(), price="12.50")

    admin_client.post(page_of(suggestion), {"publish": 1})
    delivered(mail_server)

    [to_sender], [to_staff] = mail_server.to(SENDER), mail_server.to(admin_user.email)
    assert "Vielen Dank für Ihren Vorschlag „Ukulele Night“." in to_sender.text
    assert "suggest" in to_staff["Subject"].lower()
