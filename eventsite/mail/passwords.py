"""Links with which staff choose a password. Each works once, and for `PASSWORD_RESET_TIMEOUT`."""

from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from eventsite.mail.outbox import compose, is_set_up, link_to
from eventsite.models import Mail

_LINK = "{password link}"


def days_valid() -> int:
    return timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days


def password_path(user: User) -> str:
    secret = [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    return reverse("password_reset_confirm", args=secret)


def post_password_link(name: str, user: User) -> None:
    """The link is made only as the mail is sent, so that none lies in the outbox or a backup, or expires there."""
    if is_set_up() and user.email:
        words = compose(name, username=user.username, link=_LINK, days=days_valid())
        Mail.objects.create(recipient=user.email, account=user, account_state=_state_of(user), **words)


def is_outdated(mail: Mail) -> bool:
    """What would have ended the link also ends a mail that still waits for one."""
    return mail.account is not None and mail.account_state != _state_of(mail.account)


def body_with_link(mail: Mail) -> str:
    return mail.body.replace(_LINK, link_to(password_path(mail.account))) if mail.account else mail.body


def _state_of(user: User) -> str:
    last_login = user.last_login and user.last_login.timestamp()
    return sha256(repr((user.password, user.email, user.is_active, last_login)).encode()).hexdigest()
