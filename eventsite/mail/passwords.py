"""Links with which staff choose a password. Each works once, and for `PASSWORD_RESET_TIMEOUT`."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import get_language

from eventsite.mail.outbox import link_to, post


def days_valid() -> int:
    return timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days


def password_path(user: User) -> str:
    secret = [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    return reverse("password_reset_confirm", args=secret)


def post_password_link(name: str, user: User) -> None:
    link = link_to(password_path(user))
    post(name, [user.email], language=get_language(), username=user.username, link=link, days=days_valid())
