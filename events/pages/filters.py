"""The list's address, whose parameters are those of the search API, and the links that change it."""

import re
from datetime import timedelta
from typing import NamedTuple
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from events.search import SearchQuery
from events.search.query import LABELS, LISTS, MAX_TAGS
from events.search.results import Facets

TAGS_OFFERED = 8
# These have a control in the form or a row of links, where they show.
_IN_THE_FORM = {"search", "date_from", "date_to", "max_price"}
_SWITCHES = {("free", "true"), ("online", "true"), ("step_free", "true"), ("sort", "date"), ("sort", "price")}


class Link(NamedTuple):
    text: str
    url: str
    is_on: bool = False
    total: int | None = None


class Filters:
    def __init__(self, parameters: QueryDict) -> None:
        """Other parameters are passed over, as social networks add their own to any link."""
        given = {name: list(filter(None, map(str.strip, parameters.getlist(name)))) for name in LABELS}
        self.values = {name: ",".join(each) if name in LISTS else each[-1] for name, each in given.items() if each}
        if ";" in self.values.get("locality", ""):
            self.values["places"] = self.values.pop("locality")
        self.today = timezone.localdate()
        if self.values.get("date_to", "") >= str(self.today):  # "Until Friday" is not a question about the past.
            self.values.setdefault("date_from", str(self.today))

    def query(self, **more: object) -> SearchQuery:
        return SearchQuery.model_validate(self.values | more)

    def url(self, name: str = "event-list", /, **changes: object) -> str:
        """None takes a parameter out."""
        values = {key: value for key, value in (self.values | changes).items() if value}
        return reverse(name) + (f"?{urlencode(values, safe=',:')}" if values else "")

    def where(self) -> str:
        """The form has one box for one place or for several, with semicolons between them."""
        return self.values.get(self._in_the_box(), "")

    def beside_the_form(self) -> dict[str, str]:
        """What the form must carry in hidden fields."""
        return {name: value for name, value in self.values.items() if name not in {*_IN_THE_FORM, self._in_the_box()}}

    def shortcuts(self) -> list[Link]:
        today = self.today
        sunday = today + timedelta(6 - today.weekday())
        periods = {
            _("Today"): (today, today),
            _("Tomorrow"): (today + timedelta(1), today + timedelta(1)),
            _("This weekend"): (max(today, sunday - timedelta(1)), sunday),
            _("Next 7 days"): (today, today + timedelta(6)),
        }
        return [
            *(self._toggle(text, date_from=str(first), date_to=str(last)) for text, (first, last) in periods.items()),
            self._toggle(_("Free"), free="true"),
            self._toggle(_("Online"), online="true"),
            self._toggle(_("Step-free"), step_free="true"),
            self._toggle(_("Cheapest first"), sort="price"),
            *([self._toggle(_("Soonest first"), sort="date")] if "search" in self.values else []),
        ]

    def removable(self) -> list[Link]:
        """The conditions that show nowhere else, each with the address that lacks it."""
        tags = [Link(tag, self._with_tags([each for each in self._tags() if each != tag])) for tag in self._tags()]
        others = {
            name: value
            for name, value in self.beside_the_form().items()
            if name != "tags" and (name, value) not in _SWITCHES
        }
        return tags + [Link(_condition(name, value), self._without(name)) for name, value in others.items()]

    def tag_links(self, facets: Facets) -> list[Link]:
        chosen = {tag.casefold() for tag in self._tags()}
        offered = [tag for tag in facets["tags"] if tag["value"].casefold() not in chosen][:TAGS_OFFERED]
        return [
            Link(tag["value"], self._with_tags([*self._tags(), tag["value"]]), total=tag["count"]) for tag in offered
        ]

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
