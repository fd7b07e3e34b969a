"""The admin's login, throttled against guessing.

A browser that has logged in to an account has its own tries at it, so nobody else's guesses can lock it out.
"""

import logging
import secrets
import unicodedata

from asgiref.sync import async_to_sync
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from eventsite.lib.addresses import address_of
from eventsite.lib.limits import Limit

MINUTES = 15
BY_KNOWN_BROWSER = Limit("login-browser", 10, MINUTES * 60)
# Tried in this order, so that one address cannot use up an account's tries and lock its owner out.
BY_ADDRESS_AND_ACCOUNT = Limit("login-address-account", 10, MINUTES * 60)
BY_ADDRESS = Limit("login-address", 100, MINUTES * 60)
BY_ACCOUNT = Limit("login-account", 100, MINUTES * 60)
WARNINGS = Limit("login-warning", 1, MINUTES * 60)
KNOWN_FOR_SECONDS = 365 * 24 * 60 * 60

logger = logging.getLogger(__name__)


@never_cache
def login(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return admin.site.login(request)
    address = address_of(request)
    account = unicodedata.normalize("NFKC", request.POST.get("username", "").strip()[:150])  # As the form does.
    if browser := request.get_signed_cookie(_cookie_for(account), "", max_age=KNOWN_FOR_SECONDS):
        limits = [(BY_KNOWN_BROWSER, browser)]
    else:
        limits = [(BY_ADDRESS_AND_ACCOUNT, f"{address} {account}"), (BY_ADDRESS, address), (BY_ACCOUNT, account)]
    if not all(async_to_sync(limit.allow)(key) for limit, key in limits):
        return _throttled(request, address)
    response = admin.site.login(request)
    if response.status_code == 302:
        for limit, key in limits:
            async_to_sync(limit.refund)(key)
        _remember_browser(request, response, account)
    return response


def _throttled(request: HttpRequest, address: str) -> HttpResponse:
    if async_to_sync(WARNINGS.allow)(address):
        message = "Too many failed logins from %s. If that is your proxy, add it to EVENTSITE_TRUSTED_PROXIES."
        logger.warning(message, address)
    context = {**admin.site.each_context(request), "title": _("Too many tries"), "minutes": MINUTES}
    headers = {"Retry-After": str(MINUTES * 60)}
    return TemplateResponse(request, "admin/eventsite/throttled.html", context, status=429, headers=headers)


def _remember_browser(request: HttpRequest, response: HttpResponse, account: str) -> None:
    response.set_signed_cookie(
        _cookie_for(account),
        secrets.token_hex(16),
        max_age=KNOWN_FOR_SECONDS,
        path=request.path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _cookie_for(account: str) -> str:
    """A cookie's signature covers its name, so it is good for this account alone."""
    return f"known_{salted_hmac(__name__, ascii(account), algorithm='sha256').hexdigest()[:32]}"
