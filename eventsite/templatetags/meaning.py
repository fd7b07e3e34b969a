from django.template import Library
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from events import search
from eventsite.lib import encoder
from eventsite.lib.encoder import State

register = Library()


@register.simple_tag
def meaning_notice() -> str:
    """Why search by meaning is not at work, for staff. Nothing if it is."""
    if reason := _reason(encoder.status()):
        return _("%(reason)s Meanwhile, visitors find events by their words.") % {"reason": reason}
    if waiting := search.events_waiting():
        return ngettext(
            "Search by meaning has %(count)d event still to read. Until then, its words find it.",
            "Search by meaning has %(count)d events still to read. Until then, their words find them.",
            waiting,
        ) % {"count": waiting}
    return ""


def _reason(status: encoder.Status) -> str:
    match status.state:
        case State.OFF:
            return _("Search by meaning is switched off, by the setting EVENTSITE_MEANING_MODEL.")
        case State.DOWNLOADING:
            return _("The model for search by meaning is being downloaded: %d%%.") % status.percent
        case State.FAILED:
            return _("The model for search by meaning could not be had (%s). It will be tried again.") % status.fault
    return "" if search.meaning_is_ready() else _("Search by meaning is getting ready.")
