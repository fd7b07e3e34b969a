from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from eventsite import mail
from eventsite.models import Mail


@admin.register(Mail)
class OutboxAdmin(admin.ModelAdmin[Mail]):
    """Never shows a body, which is for its recipient alone."""

    list_display = fields = readonly_fields = ("subject", "recipient", "written_at", "tries", "due_at", "error")
    list_display_links = None
    ordering = ["written_at"]
    actions = ["try_now"]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return super().has_module_permission(request) and mail.is_set_up()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.action(description=_("Try again now"), permissions=["change"])
    def try_now(self, request: HttpRequest, waiting: QuerySet[Mail]) -> None:
        waiting.update(due_at=timezone.now())
        messages.success(request, _("It is being tried again. What has been sent leaves this list."))
