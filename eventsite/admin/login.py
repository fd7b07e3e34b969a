"""The admin's login, throttled against guessing."""

import unicodedata

from asgiref.sync import async_to_sync
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from eventsite.lib.limits import Limit, client_address

MINUTES = 15
# Tried in this order, so that one address cannot use up an account's tries and lock its owner out.
BY_ADDRESS_AND_ACCOUNT = Limit("login-address-account", 10, MINUTES * 60)
BY_ADDRESS = Limit("login-address", 100, MINUTES * 60)
BY_ACCOUNT = Limit("login-account", 100, MINUTES * 60)


@never_cache
def login(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return admin.site.login(request)
    address = client_address({"client": [request.META.get("REMOTE_ADDR", "")]})
    account = unicodedata.normalize("NFKC", request.POST.get("username", "").strip()[:150])  # As the form does.
    pair = f"{address} {account}"
    limits = [(BY_ADDRESS_AND_ACCOUNT, pair), (BY_ADDRESS, address), (BY_ACCOUNT, account)]
    if not all(async_to_sync(limit.allow)(key) for limit, key in limits):
        context = {**admin.site.each_context(request), "title": _("Too many tries"), "minutes": MINUTES}
        headers = {"Retry-After": str(MINUTES * 60)}
        return TemplateResponse(request, "admin/eventsite/throttled.html", context, status=429, headers=headers)
    response = admin.site.login(request)
    if response.status_code == 302:
        for limit, key in limits:
            async_to_sync(limit.refund)(key)
    return response
