"""A page's filters, whose parameters are those of the search API, and the links that change them."""

import re
from dataclasses import replace
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import ValidationError

from events.models.fields import time_zone_names
from events.pages.addresses import Address, values_in
from events.search import SearchQuery, held_to
from events.search.query import LABELS, MAX_TAGS
from events.search.results import Facets
from events.span import zone_named
from eventsite.lib.schemas import first_fault

TAGS_OFFERED = 8
# These have a control in the form or a row of links, where they show.
_IN_THE_FORM = {"search", "date_from", "date_to", "max_price"}
_SWITCHES = {("free", "true"), ("online", "true"), ("step_free", "true"), ("sort", "date"), ("sort", "price")}


class Link(NamedTuple):
    text: str
    url: str
    is_on: bool = False
    total: int | None = None
    period: str = ""
    """Its name, by which a browser can ask for it on its own clock."""


class Period(NamedTuple):
    text: str
    first: date
    last: date

    @property
    def values(self) -> dict[str, str]:
        return {"date_from": str(self.first), "date_to": str(self.last)}


class BadPin(Exception):
    """The fault is the embedding page's, so a visitor can do nothing about it."""


class Filters:
    def __init__(self, parameters: QueryDict, address: Address | None = None) -> None:
        self.address = address or Address()
        self.pin = self.address.frame.pin if self.address.frame else parameters.get("filter", "")
        asked = parameters.get("page", "")[:9]
        self.page = max(int(asked), 1) if asked.isdecimal() else 1
        self.values = values_in(parameters)
        if ";" in self.values.get("locality", ""):
            self.values["places"] = self.values.pop("locality")
        if self.values.get("time_zone") not in time_zone_names():  # A browser may know newer ones.
            self.values.pop("time_zone", None)
        zone = self.values.get("time_zone")
        self.today = timezone.localdate(timezone=zone_named(zone) if zone else None)
        if period := self._periods().get(parameters.get("period", "")):
            self.values |= period.values
        self.values = self._from_today(self.values)

    def query(self) -> SearchQuery | None:
        """None if what the visitor asks for lies outside the pin."""
        asked = SearchQuery.model_validate(self.values)
        if not self.pin:
            return asked
        pinned = QueryDict(self.pin)
        try:  # A misspelt name is refused, since to pass over it would show everybody's events.
            fixed = SearchQuery.model_validate(pinned.dict() | self._from_today(values_in(pinned)))
        except ValidationError as error:
            raise BadPin(first_fault(error)[1]) from None
        return held_to(fixed, asked)

    def url(self, **changes: object) -> str:
        """None takes a parameter out."""
        return self.address.url(self.values | changes)

    def url_in(self, view: Any, month: date | None = None, **changes: object) -> str:
        return replace(self.address, view=view, month=month).url(self.values | changes)

    def cleared_url(self) -> str:
        return self.address.url({})

    def where(self) -> str:
        """The form has one box for one place or for several, with semicolons between them."""
        return self.values.get(self._in_the_box(), "")

    def beside_the_form(self) -> dict[str, str]:
        """What the form must carry in hidden fields."""
        return {name: value for name, value in self.values.items() if name not in {*_IN_THE_FORM, self._in_the_box()}}

    def shortcuts(self) -> list[Link]:
        """A month has its own way through the days, and its own order."""
        switches = [
            self._toggle(_("Free"), free="true"),
            self._toggle(_("Online"), online="true"),
            self._toggle(_("Step-free"), step_free="true"),
        ]
        if self.address.view == "month":
            return switches
        return [
            *(self._toggle(each.text, **each.values)._replace(period=name) for name, each in self._periods().items()),
            *switches,
            self._toggle(_("Cheapest first"), sort="price"),
            *([self._toggle(_("Soonest first"), sort="date")] if "search" in self.values else []),
        ]

    def removable(self) -> list[Link]:
        """The conditions that show nowhere else, each with the address that lacks it."""
        tags = [Link(tag, self._with_tags([each for each in self._tags() if each != tag])) for tag in self._tags()]
        others = {
            name: value
            for name, value in self.beside_the_form().items()
            if name not in ("tags", "time_zone") and (name, value) not in _SWITCHES
        }
        return tags + [Link(_condition(name, value), self._without(name)) for name, value in others.items()]

    def tag_links(self, facets: Facets) -> list[Link]:
        chosen = {tag.casefold() for tag in self._tags()}
        offered = [tag for tag in facets["tags"] if tag["value"].casefold() not in chosen][:TAGS_OFFERED]
        return [
            Link(tag["value"], self._with_tags([*self._tags(), tag["value"]]), total=tag["count"]) for tag in offered
        ]

    def _periods(self) -> dict[str, Period]:
        today = self.today
        tomorrow, sunday = today + timedelta(1), today + timedelta(6 - today.weekday())
        return {
            "today": Period(_("Today"), today, today),
            "tomorrow": Period(_("Tomorrow"), tomorrow, tomorrow),
            "weekend": Period(_("This weekend"), max(today, sunday - timedelta(1)), sunday),
            "week": Period(_("Next 7 days"), today, today + timedelta(6)),
        }

    def _from_today(self, values: dict[str, str]) -> dict[str, str]:
        """To ask for events "until Friday" is not to ask about the past."""
        return {"date_from": str(self.today)} | values if values.get("date_to", "") >= str(self.today) else values

    def _in_the_box(self) -> str:
        return "places" if ";" in self.values.get("places", "") and "locality" not in self.values else "locality"

    def _toggle(self, text: str, **values: str) -> Link:
        is_on = values.items() <= self.values.items()
        return Link(text, self.url(**dict.fromkeys(values) if is_on else values), is_on)

    def _tags(self) -> list[str]:
        return [tag.strip() for tag in self.values.get("tags", "").split(",") if tag.strip()][: MAX_TAGS + 1]

    def _with_tags(self, tags: list[str]) -> str:
        return self.url(tags=",".join(tags))

    def _without(self, name: str) -> str:
        if name == "near":  # A radius, or an order by distance, needs it.
            return self.url(near=None, radius_km=None, sort=None)
        return self.url(**{name: None})


def _condition(name: str, value: str) -> str:
    if value == "true":
        return str(LABELS[name])
    return f"{LABELS[name]}: {_('no') if value == 'false' else re.sub(',(?! )', ', ', value)}"
