from datetime import date
from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from events import places
from events.domain.access import venues_within
from events.domain.pictures import Redrawn, redraw
from events.domain.venues import find_venue
from events.domain.zones import automatic_zone
from events.forms.fields import DateField, LinesField
from events.forms.schedule import rule_from_plain
from events.forms.span import SpanForm
from events.models import Attendance, Event, Organiser, Price, Suggestion, Venue
from events.models.fields import MAX_LINK_LENGTH
from events.schedule import ScheduleError, expand
from events.schedule.edits import set_schedule
from events.span import Span
from events.suggestions.queue import announce, organiser_named
from eventsite.models import SiteSettings

# With the rest of the form, this stays within what the server takes from a stranger.
PICTURE_MEGABYTES, PICTURE_MEGAPIXELS = 3, 25
MAX_DESCRIPTION = 5000
MAX_LINKS = 5
MAX_DATES = 750  # Every day for as far ahead as an endless series is kept.
REPEATS = {
    "": _("Does not repeat"),
    "daily": _("Every day"),
    "weekly": _("Every week"),
    "fortnightly": _("Every other week"),
    "monthly_by_weekday": _("Monthly, by weekday (as in the second Tuesday)"),
    "monthly_by_date": _("Monthly, by date (as in the 15th)"),
}


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class SuggestionForm(SpanForm):
    title = LineField(label=_("Title"), max_length=200)
    description = LinesField(
        label=_("Description"), required=False, max_length=MAX_DESCRIPTION, widget=forms.Textarea({"rows": 4})
    )
    picture = forms.FileField(
        label=_("Picture"),
        required=False,
        widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp,image/gif,image/avif"}),
    )
    picture_alt = LineField(
        label=_("What the picture shows"), required=False, max_length=300, help_text=_("For people who cannot see it.")
    )
    repeat = forms.ChoiceField(label=_("Repeats"), choices=REPEATS, required=False)
    until = DateField(label=_("Until"), required=False)
    city = LineField(label=_("Town or city"), required=False, max_length=200)
    venue = LineField(label=_("Venue"), required=False, max_length=200)
    street = LineField(label=_("Street"), required=False, max_length=200)
    online = forms.BooleanField(label=_("It can be joined online"), required=False)
    organiser = LineField(
        label=_("Organiser"), required=False, max_length=200, widget=forms.TextInput({"list": "organisers"})
    )
    price = forms.DecimalField(
        label=_("Price"), required=False, min_value=0, max_digits=12, decimal_places=2, help_text=_("0 if it is free.")
    )
    url = forms.URLField(
        label=_("Link"),
        required=False,
        max_length=MAX_LINK_LENGTH,
        assume_scheme="https",
        validators=[RegexValidator(r"(?i)^https?://", _("Give a web address."))],
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none"}),  # type=url refuses "example.org".
    )
    name = LineField(
        label=_("Your name"), required=False, max_length=100, widget=forms.TextInput({"autocomplete": "name"})
    )
    email = forms.EmailField(
        label=_("Your email address"),
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
        help_text=_("Only our staff see it."),
    )

    draft: Event
    rule = ""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["start_time"].label, self.fields["end_time"].label = _("Starts"), _("Ends")
        self.fields["end_date"].help_text = _("If it lasts several days.")
        if currency := SiteSettings.load().currency:
            self.fields["price"].label = _("Price in %s") % currency
        picture = self.fields["picture"]
        picture.help_text = _("One that we may publish, of at most %d MB.") % PICTURE_MEGABYTES
        picture.widget.attrs |= {"data-megabytes": PICTURE_MEGABYTES, "data-megapixels": PICTURE_MEGAPIXELS}

    def clean_description(self) -> str:
        text: str = self.cleaned_data["description"]
        if text.count("://") > MAX_LINKS:
            raise forms.ValidationError(_("The description can have at most %d links.") % MAX_LINKS)
        return text

    def clean_picture(self) -> Redrawn | None:
        upload = self.cleaned_data["picture"]
        return redraw(upload, megabytes=PICTURE_MEGABYTES, megapixels=PICTURE_MEGAPIXELS) if upload else None

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        if values.get("city") == "" and not values["online"]:
            self.add_error("city", _("Give the town, or tick that it is online."))
        self.draft = self._draft()
        if self.span and self.errors.keys().isdisjoint(["repeat", "until"]):
            try:
                self._clean_dates(self.span)
            except ScheduleError as error:
                self.add_error("repeat", str(error))
        return values

    def _draft(self) -> Event:
        """Not saved. It refers only to a venue and an organiser that are there already."""
        text = {name: self.cleaned_data.get(name, "") for name in self.fields}
        event = Event(title=text["title"], description=text["description"], url=text["url"])
        if price := text["price"]:
            event.price, event.price_min, event.price_max = Price.PAID, price, price
        elif price == 0:
            event.price = Price.FREE
        if text["online"]:
            event.attendance = Attendance.BOTH if text["city"] else Attendance.ONLINE
        event.organiser = organiser_named(text["organiser"]) if text["organiser"] else None
        town = _town(text["city"])
        if text["venue"]:
            seen_by_anyone = venues_within(Organiser.objects.none())
            event.venue = find_venue(Venue(name=text["venue"], street=text["street"], **town), seen_by_anyone)
        if not event.venue:
            event.city, event.region, event.country = town.values()
            event.place_note = Suggestion(venue_name=text["venue"], street=text["street"]).place_in_words
        event.time_zone = automatic_zone(event)
        return event

    def _clean_dates(self, first: Span) -> None:
        zone, repeat, until = self.draft.zone, self.cleaned_data["repeat"], self.cleaned_data["until"]
        today, last = timezone.localdate(timezone=zone), first
        if repeat:
            self.rule, self.span = rule_from_plain(_plain(repeat, first.start_date, until), first, zone)
            dates = expand(self.rule, self.span, zone, today).spans
            if len(dates) > MAX_DATES:
                raise ScheduleError(_("That is more than %d dates. Start later, or end sooner.") % MAX_DATES)
            last = dates[-1]
        elif until:
            raise ScheduleError(_("Say how it repeats, or leave “Until” empty."))
        if last.last_date < today and (until or not repeat):
            self.add_error("until" if repeat else "start_date", _("This is in the past."))

    @transaction.atomic
    def save(self) -> Suggestion:
        values, draft = self.cleaned_data, self.draft
        assert self.span
        draft.save()
        set_schedule(draft, self.span, self.rule, None)
        if picture := values["picture"]:
            draft.pictures.create(file=picture.full, thumbnail=picture.thumbnail, alt=values["picture_alt"])
        suggestion = Suggestion.objects.create(
            event=draft,
            sender_name=values["name"],
            sender_email=values["email"],
            language=get_language(),
            venue_name=values["venue"],
            street=values["street"],
            organiser_name="" if draft.organiser else values["organiser"],
        )
        announce(suggestion, draft)
        return suggestion


def _town(typed: str) -> dict[str, str]:
    """People add a region or a country after a comma, as in "Cambridge, MA"."""
    found = places.locate(typed)
    if found.city and "," in typed:
        region = found.region.name if found.region else ""
        return {"city": typed.partition(",")[0].strip(), "region": region, "country": found.country}
    return {"city": typed, "region": "", "country": found.country}


def _plain(repeat: str, first: date, until: date | None) -> dict[str, Any]:
    """The same in the fields of the admin's form. A fifth Tuesday is taken for the last, which every month has."""
    week = (first.day + 6) // 7
    return {
        "repeat": "WEEKLY" if repeat == "fortnightly" else repeat.partition("_")[0].upper(),
        "interval": 2 if repeat == "fortnightly" else 1,
        "weeks": [week if week < 5 else -1] if repeat == "monthly_by_weekday" else [],
        "weekdays": [],
        "until": until,
        "count": None,
    }
