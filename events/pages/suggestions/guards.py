"""What keeps spam out of the queue. A person who trips a guard gets their form back, and loses nothing."""

import secrets
import time

from asgiref.sync import async_to_sync
from django.core import signing
from django.http import HttpRequest
from django.utils.translation import gettext as _

from events.suggestions.queue import waiting
from eventsite.lib.addresses import address_of
from eventsite.lib.limits import Limit

HOUR = 60 * 60
TRIES = Limit("suggestion-tries", 60, HOUR)
SUGGESTIONS = Limit("suggestions", 10, HOUR)
# Many addresses together can fill neither the disk nor the staff's mailboxes.
KEPT_PICTURES = Limit("suggestion-pictures", 300, 24 * HOUR)
MOST_WAITING = 500

TICKET, TRAP = "ticket", "remarks"
QUICKEST_SECONDS = 3
TICKET_SECONDS = 24 * HOUR


def ticket_for(request: HttpRequest) -> str:
    """It says when the form was first shown, so one that comes back with an error can be sent again at once."""
    if _age_of_ticket(request) is not None:
        return request.POST[TICKET]
    return signing.dumps([time.time(), secrets.token_urlsafe()], salt=__name__)


def doubt(request: HttpRequest) -> str:
    """A program posts without fetching the form, fills it in at once, or fills in the field that people never see."""
    if request.POST.get(TRAP) or (_age_of_ticket(request) or 0) < QUICKEST_SECONDS:
        return _("It has not been sent yet. Please check it over, and send it again.")
    return ""


def may_try(request: HttpRequest) -> bool:
    return async_to_sync(TRIES.allow)(address_of(request))


def may_keep_picture() -> bool:
    return async_to_sync(KEPT_PICTURES.allow)("")


def lack_of_room(request: HttpRequest) -> str:
    """Ask it last: it counts the suggestion."""
    if waiting().count() >= MOST_WAITING:
        return _("We have more suggestions than we can read just now. Please send it another day.")
    if not async_to_sync(SUGGESTIONS.allow)(address_of(request)):
        return _("That is too many for now. Please send it again in an hour.")
    return ""


def _age_of_ticket(request: HttpRequest) -> float | None:
    try:
        shown_at, _nonce = signing.loads(request.POST.get(TICKET, ""), salt=__name__, max_age=TICKET_SECONDS)
    except signing.BadSignature:
        return None
    return float(time.time() - shown_at)
