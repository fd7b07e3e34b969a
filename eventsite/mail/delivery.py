"""Hands the outbox to the mail server. A message leaves it only once the server has taken it."""

import logging
import smtplib
from contextlib import suppress
from datetime import timedelta
from email.utils import format_datetime, formataddr

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.utils import timezone

from eventsite.mail.outbox import is_set_up
from eventsite.mail.passwords import body_with_link, is_outdated
from eventsite.models import Mail, SiteSettings

FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=5), timedelta(hours=1)
WAIT_AFTER_REFUSAL = timedelta(days=1)
BATCH = 100

logger = logging.getLogger(__name__)


def send_due() -> None:
    due = Mail.objects.filter(due_at__lte=timezone.now()).order_by("due_at")[:BATCH]
    if not is_set_up() or not (batch := list(due)):
        return
    connection = get_connection()
    try:
        for position, mail in enumerate(batch):
            if is_outdated(mail):
                mail.delete()
                continue
            try:
                connection.open()  # Only the first time, and after a failure.
            except (OSError, ValueError) as error:
                _postpone(batch[position:], error)
                return
            try:
                connection.send_messages([_message(mail)])
            except (OSError, ValueError) as error:
                _postpone([mail], error)
                with suppress(OSError):
                    connection.close()
            else:
                mail.delete()
    finally:
        with suppress(OSError):
            connection.close()


def _message(mail: Mail) -> EmailMessage:
    sender = settings.DEFAULT_FROM_EMAIL
    headers = {
        # The same on every try, so that a mailbox can drop a copy sent after a crash.
        "Message-ID": f"<{mail.pk.hex}@{sender.rpartition('@')[2]}>",
        "Date": format_datetime(mail.written_at),
        "From": formataddr((" ".join(SiteSettings.load().name.split()), sender)),
        "Auto-Submitted": "auto-generated",  # RFC 3834: out-of-office replies leave it alone.
    }
    return EmailMessage(mail.subject, body_with_link(mail), sender, [mail.recipient], headers=headers)


def _postpone(failed: list[Mail], error: Exception) -> None:
    # The server's own words may name the recipient, so they go to the admin and not to the log.
    logger.warning("Mail could not be sent (%s), and will be tried again.", type(error).__name__)
    for mail in failed:
        wait = WAIT_AFTER_REFUSAL if _is_refusal(error) else min(FIRST_WAIT * 2 ** min(mail.tries, 20), LONGEST_WAIT)
        mail.due_at, mail.tries, mail.error = timezone.now() + wait, mail.tries + 1, str(error)[:1000] or repr(error)
    Mail.objects.bulk_update(failed, ["due_at", "tries", "error"])


def _is_refusal(error: Exception) -> bool:
    """A 5xx answer to this one message. Asking again soon would only harm the site's name with the server."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code >= 500 for code, _words in error.recipients.values())
    return isinstance(error, smtplib.SMTPDataError) and error.smtp_code >= 500
