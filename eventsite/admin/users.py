from django.contrib import admin, messages
from django.contrib.auth import admin as django_admins
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from eventsite.mail.invitations import invite

admin.site.unregister(User)


@admin.register(User)
class UserAdmin(django_admins.UserAdmin[User]):
    actions = ["invite_again"]

    @admin.action(description=_("Invite to choose a password"), permissions=["change"])
    def invite_again(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        if not (staff := users.filter(is_active=True, is_staff=True)):
            messages.error(request, _("Only active staff can be invited."))
            return None
        for user in staff:
            self.log_change(request, user, str(_("Invited to choose a password.")))
        return invite(request, staff)
