"""Fetches subscriptions. A fetch that fails, or brings no events, changes nothing."""

import logging
import tempfile
from datetime import timedelta
from pathlib import Path

from asgiref.sync import async_to_sync
from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from events.domain.access import addresses_of_managers
from events.domain.sources import new_source, unused_name
from events.importing import limits
from events.importing.downloads import Download, judge
from events.importing.errors import ImportRefused
from events.importing.options import Options
from events.importing.report import Report
from events.importing.run import import_file
from events.models.imports import Source, Subscription
from eventsite import mail
from eventsite.lib.fetcher import FetchError, fetch

FAILURES_BEFORE_MAIL = 3
_HEADERS = {
    "Accept": "text/calendar, application/ld+json, */*;q=0.5",
    # Microsoft 365 refuses to serve a calendar unless the agent begins as a browser's does.
    "User-Agent": "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/134.0.0.0 Safari/537.36 EventChat",
}

logger = logging.getLogger(__name__)


def fetch_due() -> None:
    due = Subscription.objects.filter(active=True, due_at__lte=timezone.now())
    while subscription := due.order_by("due_at").first():
        refresh(subscription)


def refresh(subscription: Subscription) -> None:
    row, report = Subscription.objects.filter(pk=subscription.pk), Report()
    # Before the work, so that a feed which brings the process down is not tried again at once.
    row.update(due_at=timezone.now() + timedelta(minutes=subscription.minutes))
    if not subscription.source_id:
        organiser = subscription.organiser_id
        source = new_source(unused_name(subscription.name, organiser), Source.Kind.FEED, organiser)
        source.save()
        subscription.source = source
        row.update(source=source)
    try:
        download = judge(_download(subscription.url), bytes(subscription.ending), subscription.cut_short_at)
        _import(subscription, download, report)
        result = report.summary()
        if download.may_be_cut_short and report.has_departures:
            row.update(cut_short_at=subscription.cut_short_at or timezone.now())
            result += " " + _("The download may have been cut short, so missing events stay for an hour.")
        else:
            row.update(ending=download.ending, cut_short_at=None)
    except (FetchError, ImportRefused) as error:
        result = _("%s Nothing was changed.") % error
    except Exception:
        logger.exception("Subscription %d failed.", subscription.pk)
        result, report = _("Something went wrong on the server. Its log has the details."), Report()
    with transaction.atomic():
        row.update(fetched_at=timezone.now(), succeeded=report.is_written, result=result, report=report.to_json())
        row.update(failures=0 if report.is_written else F("failures") + 1)
        if failing := row.filter(failures=FAILURES_BEFORE_MAIL).first():
            _tell_staff(failing)


def _tell_staff(subscription: Subscription) -> None:
    mail.post(
        "subscription_failing",
        addresses_of_managers(subscription.organiser_id, "events.change_subscription"),
        subscription=subscription.name,
        failures=subscription.failures,
        result=subscription.result,
        link=mail.link_to(reverse("admin:events_subscription_change", args=[subscription.pk])),
    )


def _download(url: str) -> bytes:
    response = async_to_sync(fetch)(
        url, headers=_HEADERS, seconds=limits.MAX_FEED_SECONDS, max_bytes=limits.MAX_FEED_BYTES
    )
    if response.status != 200:
        raise FetchError(_("The server answered with status %d.") % response.status)
    return response.body


def _import(subscription: Subscription, download: Download, report: Report) -> None:
    organiser = subscription.organiser
    options = Options(
        skip_bad_rows=True,
        organiser=str(organiser or ""),
        only_organisers=frozenset([organiser.pk] if organiser else []) if subscription.is_confined else None,
        feed_source_id=subscription.source_id,
        may_be_cut_short=download.may_be_cut_short,
    )
    with tempfile.NamedTemporaryFile() as file:
        file.write(download.data)
        file.flush()
        import_file(Path(file.name), subscription.name, options, report)
