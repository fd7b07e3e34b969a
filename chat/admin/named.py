from typing import Any, TypeVar

from django.http import HttpRequest
from django.utils.translation import gettext as _

from chat.models import Conversation
from chat.models.agents import StoredAgent
from chat.models.flows import Flow
from eventsite.change_forms import CarefulAdmin
from eventsite.models import ApiKey

Named = TypeVar("Named", bound=StoredAgent | Flow)


class NamedAdmin(CarefulAdmin[Named]):
    """For what keys and conversations refer to by name, which Django's page for deleting cannot know of."""

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        listed, *rest = super().get_deleted_objects(objs, request)
        names = [each.name for each in objs]
        if count := ApiKey.objects.filter(agents__overlap=names, revoked=False).count():
            listed.append(_("Its place in API keys (%d). They will not reach a new agent of the same name.") % count)
        if count := Conversation.objects.filter(agent__in=names).count():
            listed.append(
                _("Its link to conversations (%d). They stay to be read, but not resumed or exported.") % count
            )
        return listed, *rest
