import uuid
from collections.abc import Iterable
from typing import Self
from zoneinfo import ZoneInfo

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.functions import RandomUUID
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Now
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from events.models.fields import (
    OFF_BY_DEFAULT,
    OPTIONAL_LINK,
    OPTIONAL_TEXT,
    blank_or_web_link,
    check,
    id_array,
    not_blank,
    validate_time_zone,
)
from events.models.folding import folded_column
from events.models.provenance import Provenance
from events.models.venue import Located, Venue
from events.span import zone_named

MAX_DESCRIPTION_LENGTH = 50_000


class Status(models.TextChoices):
    SCHEDULED = "scheduled", _("Scheduled")
    POSTPONED = "postponed", _("Postponed")
    CANCELLED = "cancelled", _("Cancelled")


class Attendance(models.TextChoices):
    IN_PERSON = "in_person", _("In person")
    ONLINE = "online", _("Online")
    BOTH = "both", _("In person and online")


class Price(models.TextChoices):
    UNKNOWN = "unknown", _("Not known")
    FREE = "free", _("Free")
    PAID = "paid", _("Paid")


def step_free_of_date(of_event: bool | None, of_venue: bool | None, *, is_moved: bool) -> bool | None:
    """What an event says overrides its venue, but its "yes" does not follow a date that moves to another venue."""
    return of_venue if of_event is None or (of_event and is_moved) else of_event


class EventQuerySet(models.QuerySet["Event"]):
    def public(self) -> Self:
        """The only events that a visitor or a program may learn of."""
        return self.filter(published=True)

    def among(self, ids: Iterable[int]) -> Self:
        return self.filter(pk__in=id_array(ids))


class Event(Located, Provenance):
    """Something to go to. Its dates are its occurrences; its own city, region and country apply if it has no venue."""

    uid = models.UUIDField(unique=True, default=uuid.uuid4, db_default=RandomUUID(), editable=False)
    title = models.CharField(_("title"), max_length=500)
    description = models.TextField(
        _("description"), max_length=MAX_DESCRIPTION_LENGTH, **OPTIONAL_TEXT, help_text=_("Plain text or Markdown.")
    )
    published = models.BooleanField(
        _("published"), **OFF_BY_DEFAULT, help_text=_("Otherwise it is a draft, which visitors cannot see.")
    )
    status = models.CharField(
        _("status"), max_length=10, choices=Status, default=Status.SCHEDULED, db_default=Status.SCHEDULED
    )
    featured = models.BooleanField(_("featured"), **OFF_BY_DEFAULT, help_text=_("It leads the public list."))
    time_zone = models.CharField(_("time zone"), max_length=64, validators=[validate_time_zone])
    url = models.URLField(_("link"), **OPTIONAL_LINK)

    venue = models.ForeignKey(
        "events.Venue", models.PROTECT, verbose_name=_("venue"), related_name="events", null=True, blank=True
    )
    place_note = models.CharField(_("place, in words"), max_length=500, **OPTIONAL_TEXT)
    step_free = models.BooleanField(
        _("step-free"), null=True, blank=True, help_text=_("Leave it unknown to go by the venue.")
    )
    attendance = models.CharField(
        _("attendance"),
        max_length=10,
        choices=Attendance,
        default=Attendance.IN_PERSON,
        db_default=Attendance.IN_PERSON,
    )

    price = models.CharField(_("price"), max_length=10, choices=Price, default=Price.UNKNOWN, db_default=Price.UNKNOWN)
    price_min = models.DecimalField(_("lowest price"), max_digits=12, decimal_places=2, null=True, blank=True)
    price_max = models.DecimalField(_("highest price"), max_digits=12, decimal_places=2, null=True, blank=True)
    currency = models.CharField(_("currency"), max_length=3, **OPTIONAL_TEXT, help_text=_("A code such as EUR."))
    price_note = models.CharField(_("price note"), max_length=500, **OPTIONAL_TEXT)
    booking_url = models.URLField(_("booking link"), **OPTIONAL_LINK)
    sold_out = models.BooleanField(_("sold out"), **OFF_BY_DEFAULT)

    organiser = models.ForeignKey(
        "events.Organiser", models.PROTECT, verbose_name=_("organiser"), related_name="events", null=True, blank=True
    )
    tags = models.ManyToManyField("events.Tag", verbose_name=_("tags"), related_name="events", blank=True)
    languages = ArrayField(
        models.CharField(max_length=3),
        verbose_name=_("languages"),
        blank=True,
        default=list,
        db_default=[],
        help_text=_("Codes such as en, separated by commas."),
    )
    age_min = models.PositiveSmallIntegerField(_("youngest age"), null=True, blank=True)
    age_max = models.PositiveSmallIntegerField(_("oldest age"), null=True, blank=True)

    is_demo = models.BooleanField(_("demo data"), **OFF_BY_DEFAULT, editable=False)
    created_at = models.DateTimeField(_("created"), auto_now_add=True, db_default=Now())
    updated_at = models.DateTimeField(_("updated"), auto_now=True, db_default=Now())
    folded = folded_column("title", "place_note", "city", "region")

    objects = EventQuerySet.as_manager()

    class Meta:
        verbose_name = _("event")
        indexes = [models.Index(fields=["id"], condition=Q(is_demo=True), name="event_is_demo")]
        constraints = [
            *Located.Meta.constraints,
            check("event_has_a_title", not_blank("title")),
            check("event_has_a_time_zone", ~Q(time_zone="")),
            check("event_status_is_known", Q(status__in=Status.values)),
            check("event_attendance_is_known", Q(attendance__in=Attendance.values)),
            check("event_price_is_known", Q(price__in=Price.values)),
            check("event_links_are_web_links", blank_or_web_link("url") & blank_or_web_link("booking_url")),
            check(
                "event_prices_are_in_order",
                Q(price_min__gte=0) & Q(price_max__gte=0) & Q(price_max__gte=F("price_min")),
                _("Prices cannot be negative, and the highest cannot be below the lowest."),
            ),
            check(
                "event_amounts_need_a_paid_price",
                Q(price=Price.PAID) | Q(price_min=None, price_max=None),
                _("Only a paid event can have amounts."),
            ),
            check(
                "event_currency_is_a_code",
                Q(currency="") | Q(currency__regex=r"^[A-Z]{3}$"),
                _("The currency must be a three-letter code such as EUR."),
            ),
            check(
                "event_ages_are_in_order",
                Q(age_max__gte=F("age_min")),
                _("The oldest age cannot be below the youngest."),
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.pk])

    @property
    def zone(self) -> ZoneInfo:
        return zone_named(self.time_zone)

    def town_at(self, venue: Venue | None) -> Located:
        """What gives the city, region and country of a date at this venue. The two are never mixed."""
        return venue if venue and (venue.city or venue.country) else self

    def step_free_at(self, venue: Venue | None) -> bool | None:
        return step_free_of_date(self.step_free, venue.step_free if venue else None, is_moved=venue != self.venue)
