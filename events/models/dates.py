from datetime import time
from typing import Any, Self

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from events.models.event import Event, Status
from events.models.fields import OFF_BY_DEFAULT, OPTIONAL_TEXT, check
from events.models.venue import Venue
from events.span import EARLIEST_DATE, LATEST_DATE, MIDNIGHT, Span


def status_of_date(event_status: str, own_status: str) -> str:
    """Cancelling or postponing an event does so to all its dates; a cancelled date stays cancelled."""
    return own_status if event_status == Status.SCHEDULED or own_status == Status.CANCELLED else event_status


class Spanning(models.Model):
    """The columns of a `Span`: wall-clock values in the event's zone."""

    start_date = models.DateField(_("date"))
    start_time = models.TimeField(_("start time"), null=True, blank=True, help_text=_("Leave empty for all day."))
    end_date = models.DateField(_("end date"), null=True, blank=True)
    end_time = models.TimeField(_("end time"), null=True, blank=True)
    start_fold = models.BooleanField(**OFF_BY_DEFAULT, editable=False)
    end_fold = models.BooleanField(**OFF_BY_DEFAULT, editable=False)

    class Meta:
        abstract = True
        constraints = [
            check(
                "%(class)s_year_is_plausible",
                Q(start_date__range=(EARLIEST_DATE, LATEST_DATE)) & Q(end_date__lte=LATEST_DATE),
                _("The year must be from 1000 to 2999."),
            ),
            # PostgreSQL takes 24:00, which Python cannot read back.
            check("%(class)s_times_are_before_24", Q(start_time__lte=time.max) & Q(end_time__lte=time.max)),
            check(
                "%(class)s_end_time_is_anchored",
                Q(end_time=None) | Q(start_time__isnull=False, end_date__isnull=False),
                _("An end time needs a start time and an end date."),
            ),
            check(
                "%(class)s_ends_after_it_starts",
                Q(end_date__gt=F("start_date"))
                | Q(end_date=F("start_date")) & (Q(end_time__gte=F("start_time")) | Q(end_fold=True)),
                _("The end cannot be before the start."),
            ),
        ]

    @property
    def span(self) -> Span:
        return Span(self.start_date, self.start_time, self.end_date, self.end_time, self.start_fold, self.end_fold)

    @span.setter
    def span(self, span: Span) -> None:
        self.start_date, self.start_time, self.end_date, self.end_time, self.start_fold, self.end_fold = span


class Recurrence(Spanning):
    """The rule that makes an event's occurrences. Its span is that of the first."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="recurrence")
    rule = models.CharField(_("rule"), max_length=1000, help_text=_("An RFC 5545 RRULE, such as FREQ=WEEKLY;BYDAY=TU."))
    expanded_until = models.DateField(
        null=True, editable=False, help_text=_("How far an endless rule has been expanded; empty if the rule ends.")
    )

    class Meta:
        verbose_name = _("recurrence")
        constraints = Spanning.Meta.constraints

    def __str__(self) -> str:
        return self.rule


class OccurrenceQuerySet(models.QuerySet["Occurrence"]):
    def public(self) -> Self:
        return self.filter(event__published=True, skipped=False)


class Occurrence(Spanning):
    """One date of an event. Its key is its original start, which stays the same when it is moved."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="occurrences", db_index=False)
    original_date = models.DateField(editable=False)
    original_time = models.TimeField(editable=False, db_default=MIDNIGHT)
    from_rule = models.BooleanField(**OFF_BY_DEFAULT, editable=False)
    moved = models.BooleanField(
        **OFF_BY_DEFAULT, editable=False, help_text=_("Its times were set on their own, so the rule leaves them alone.")
    )
    skipped = models.BooleanField(
        _("skipped"), **OFF_BY_DEFAULT, help_text=_("Hidden, as if the series never had this date.")
    )
    status = models.CharField(
        _("status"), max_length=10, choices=Status, default=Status.SCHEDULED, db_default=Status.SCHEDULED
    )
    title = models.CharField(_("other title"), max_length=500, **OPTIONAL_TEXT)
    venue = models.ForeignKey(
        Venue, models.PROTECT, verbose_name=_("other venue"), related_name="occurrences", null=True, blank=True
    )
    note = models.CharField(_("note"), max_length=1000, **OPTIONAL_TEXT)

    objects = OccurrenceQuerySet.as_manager()

    class Meta:
        verbose_name = _("date")
        ordering = ["start_date", F("start_time").asc(nulls_first=True), "id"]
        indexes = [models.Index(fields=["start_date"], name="occurrence_start_date")]
        constraints = [
            *Spanning.Meta.constraints,
            check("occurrence_status_is_known", Q(status__in=Status.values)),
            models.UniqueConstraint(
                fields=["event", "original_date", "original_time"], name="occurrence_original_start_is_unique"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.start_date} {self.start_time:%H:%M}" if self.start_time else str(self.start_date)

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding and not self.original_date:
            self.original_date, self.original_time = self.start_date, self.start_time or MIDNIGHT
        super().save(*args, **kwargs)

    @property
    def shown_title(self) -> str:
        return self.title or self.event.title

    @property
    def shown_venue(self) -> Venue | None:
        return self.venue or self.event.venue

    @property
    def shown_status(self) -> str:
        return status_of_date(self.event.status, self.status)
