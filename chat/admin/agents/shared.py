from typing import Any, TypeVar
from urllib.parse import urlsplit

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import models
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from eventsite.change_forms import CarefulAdmin

M = TypeVar("M", bound=models.Model)


def is_another_host(old_address: str, new_address: str) -> bool:
    """Whoever may change an address could otherwise collect the stored key on a server of their own."""
    return urlsplit(old_address)[:2] != urlsplit(new_address)[:2]


class PartOfItsParent(admin.TabularInline[Any, Any]):
    """Rows with no permissions of their own."""

    extra = 0

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True


class AgentsAdmin(CarefulAdmin[M]):
    """What these admins share: their styles, and further pages about one object."""

    class Media:
        css = {"all": ["chat/admin/agents.css"]}

    def object_to_change(self, request: HttpRequest, object_id: int, also_needs: str = "") -> M:
        found = self.get_object(request, str(object_id))
        if not self.has_change_permission(request, found) or (also_needs and not request.user.has_perm(also_needs)):
            raise PermissionDenied
        if found is None:
            raise Http404
        return found

    def page(self, request: HttpRequest, template: str, original: M, **context: Any) -> HttpResponse:
        context |= {"opts": self.opts, "original": original, "subtitle": str(original), "media": self.media}
        return TemplateResponse(request, template, self.admin_site.each_context(request) | context)
