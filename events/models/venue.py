from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from events.models.fields import OFF_BY_DEFAULT, OPTIONAL_TEXT, check, not_blank
from events.models.folding import folded_column


class Located(models.Model):
    """The part of a place that an event can have without a venue."""

    city = models.CharField(_("city"), max_length=200, **OPTIONAL_TEXT)
    region = models.CharField(_("region"), max_length=200, **OPTIONAL_TEXT)
    country = models.CharField(_("country"), max_length=2, **OPTIONAL_TEXT)

    class Meta:
        abstract = True
        constraints = [
            check(
                "%(class)s_country_is_a_code",
                Q(country="") | Q(country__regex=r"^[A-Z]{2}$"),
                _("The country must be a two-letter code such as GB."),
            )
        ]


class Venue(Located):
    name = models.CharField(_("name"), max_length=300)
    street = models.CharField(_("street"), max_length=300, **OPTIONAL_TEXT)
    postcode = models.CharField(_("postcode"), max_length=40, **OPTIONAL_TEXT)
    latitude = models.FloatField(
        _("latitude"), null=True, blank=True, help_text=_("Without coordinates, searches use the city's.")
    )
    longitude = models.FloatField(_("longitude"), null=True, blank=True)
    step_free = models.BooleanField(
        _("step-free"), null=True, blank=True, help_text=_("Whether a wheelchair can get in and around.")
    )
    access_notes = models.TextField(
        _("access notes"), **OPTIONAL_TEXT, help_text=_("Steps, lifts, hearing loops, parking.")
    )
    aliases = models.JSONField(
        default=list,
        db_default=[],
        editable=False,
        help_text=_("Each other name with its city: those that staff give, former ones, and those merged in."),
    )
    is_demo = models.BooleanField(_("demo data"), **OFF_BY_DEFAULT, editable=False)
    folded = folded_column("name", "aliases", "street", "postcode", "city", "region")

    class Meta:
        verbose_name = _("venue")
        constraints = [
            *Located.Meta.constraints,
            check("venue_has_a_name", not_blank("name")),
            check(
                "venue_is_on_earth",
                Q(latitude=None, longitude=None)
                | Q(latitude__isnull=False, longitude__isnull=False)
                & Q(latitude__range=(-90, 90), longitude__range=(-180, 180)),
                _("Give a latitude from -90 to 90 and a longitude from -180 to 180, or neither."),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name}, {self.city}" if self.city else self.name

    @property
    def other_names(self) -> list[str]:
        return other_names(self.name, self.aliases)


def other_names(name: str, aliases: list[list[str]]) -> list[str]:
    """A venue's aliases without their cities. One that differs only in its city is no other name."""
    return list(dict.fromkeys(alias for alias, _city in aliases if alias != name))
