"""A real SMTP server on loopback."""

import email
import email.policy
import re
import socket

import pytest
from aiosmtpd.controller import Controller

from eventsite.mail.delivery import send_due

SENDER = "events@example.org"


class MailServer:
    """`received` has each message. `answers` has what the server says, in place of OK, to some recipients."""

    def __init__(self, **options):
        self.received, self.answers, self.options = [], {}, options
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"smtp://127.0.0.1:{self.port}?from={SENDER}"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()

    def start(self):
        self.controller = Controller(self, "127.0.0.1", self.port, ready_timeout=60, **self.options)
        self.controller.start()

    def stop(self):
        self.controller.stop(no_assert=True)

    def to(self, address):
        return [message for message in self.received if message.recipients == [address]]

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.answers:
            envelope.rcpt_tos.append(address)
        return self.answers.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        message.recipients, message.text = envelope.rcpt_tos, message.get_content().replace("\r\n", "\n")
        self.received.append(message)
        return "250 OK"


def send_through(server, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"  # Django's test set-up replaces it.
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.DEFAULT_FROM_EMAIL = "127.0.0.1", server.port, SENDER


@pytest.fixture
def mail_server(settings, db):
    with MailServer() as server:
        send_through(server, settings)
        yield server


def delivered(server):
    """Do what the job does, and return the new messages."""
    known = len(server.received)
    send_due()
    return server.received[known:]


def link_in(message):
    return re.search(r"^https?://\S+$", message.text, re.MULTILINE)[0]
