from collections.abc import Iterable

from django.contrib import admin
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from eventsite.lib.http import base_url
from eventsite.mail.outbox import is_set_up
from eventsite.mail.passwords import days_valid, password_path, post_password_link


def invite(request: HttpRequest, users: Iterable[User]) -> TemplateResponse:
    """Mail each user a link with which to choose a password, where that can be done, and show the links to copy."""
    invited = []
    for user in users:
        post_password_link("invitation", user)
        link = base_url(request) + password_path(user)
        invited.append({"user": user, "link": link, "is_mailed": user.email and is_set_up()})
    context = {**admin.site.each_context(request), "title": _("Invitation"), "invited": invited, "days": days_valid()}
    return TemplateResponse(request, "admin/eventsite/invitations.html", context)
