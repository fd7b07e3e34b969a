"""Events whose rows have left their source, or turned private."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from events.domain.changes import change_events
from events.importing.bulk import among
from events.importing.identity.origins import Match, contents_of
from events.importing.report import MAX_LISTED, Outcome, Report
from events.importing.writer.journal import Journal, origin_rows
from events.importing.writer.known_events import vacant_events
from events.models import Event
from events.models.imports import Origin, Source, Subscription


class Departures:
    def __init__(self, source: Source, report: Report, journal: Journal) -> None:
        self._source, self._report, self._journal = source, report, journal

    def turned_private(self, matches: list[tuple[str, Match]]) -> None:
        """Each comes with the place of its row in the file."""
        owned = self._owned([match for _where, match in matches if match.origin_id])
        self._withdraw(owned)
        events = Event.objects.among(match.event_id for _where, match in matches).public()
        titles = dict(events.values_list("pk", "title"))
        for where, match in matches:
            if match.event_id in titles:
                message = _("It is private here, yet stays published, as it was typed in or is another source's.")
                self._report.warnings.add(where, titles[match.event_id], message)

    def left(self, matches: list[Match], *, withdraw: bool) -> None:
        if not matches:
            return
        owned = self._owned(matches)
        if withdraw:
            feeds = Subscription.objects.filter(active=True).exclude(source=self._source.pk).values("source")
            elsewhere = Origin.objects.filter(event__in=among(m.event_id for m in owned), source__in=feeds)
            in_other_feeds = set(elsewhere.filter(has_left=False).values_list("event", flat=True))
            # A feed withdraws an event once, so that staff can publish it again.
            is_feed = self._source.kind == Source.Kind.FEED
            self._withdraw([m for m in owned if m.event_id not in in_other_feeds and not (is_feed and m.has_left)])
        else:
            self._count(Outcome.LEFT, self._published(owned))
        if self._source.kind != Source.Kind.FEED:
            self._mark([match for match in matches if not match.has_left], has_left=True)
        elif withdraw:  # Whoever lists the event next may then take it over.
            self._mark([match for match in matches if not match.has_left], has_left=True, is_guest=True)

    def _owned(self, matches: list[Match]) -> list[Match]:
        vacant = vacant_events(match for match in matches if match.is_guest)
        return [match for match in matches if not match.is_guest or match.event_id in vacant]

    def _withdraw(self, matches: list[Match]) -> None:
        published = self._published(matches)
        self.make_drafts([match.event_id for match in published])
        self._mark(published, withdrawn=True)
        self._count(Outcome.WITHDRAWN, published)

    def make_drafts(self, ids: list[int]) -> None:
        if ids:
            self._journal.note(changes=[(pk, "published", [True], [False]) for pk in ids])
            change_events(Event.objects.among(ids), published=False)

    def _published(self, matches: list[Match]) -> list[Match]:
        events: QuerySet[Event] = Event.objects.among(match.event_id for match in matches).public()
        ids = set(events.values_list("pk", flat=True)) if matches else set()
        return [match for match in matches if match.event_id in ids]

    def _mark(self, matches: list[Match], **flags: bool) -> None:
        if ids := [match.origin_id for match in matches if match.origin_id]:
            for start in range(0, len(ids), 2000):
                self._journal.note(origins=origin_rows(ids[start : start + 2000]))
            Origin.objects.filter(pk__in=among(ids)).update(**flags)

    def _count(self, outcome: Outcome, matches: list[Match]) -> None:
        """Those that have only just left are listed first."""
        listed = sorted(matches, key=lambda match: match.has_left)[:MAX_LISTED]
        contents = contents_of(listed) if listed else {}
        for match in listed:
            self._report.count(outcome, contents[match.origin_id])
        self._report.counts[outcome] += len(matches) - len(listed)
