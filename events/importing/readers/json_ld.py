"""schema.org events, in a JSON-LD file or in the script elements of a web page."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from events.importing import limits
from events.importing.cells.text import as_text, quoted
from events.importing.readers.document import Document
from events.importing.readers.graph import Graph, Node, listed, nodes_in, types_of
from events.importing.readers.json_ld_schedule import read_schedule
from events.importing.record import Cells, Row
from events.models.imports import Source

_EVENT_TYPE = re.compile(r"\w*Event|Festival|Hackathon|CourseInstance|EventSeries", re.IGNORECASE)
_INHERITED = ("name", "description", "location", "organizer", "image", "url", "offers", "eventAttendanceMode")
_TEXTS = {
    "title": "name",
    "description": "description",
    "start": "startDate",
    "end": "endDate",
    "duration": "duration",
    "url": "url",
    "free": "isAccessibleForFree",
    "ages": "typicalAgeRange",
}
_ADDRESS = {
    "street": "streetAddress",
    "postcode": "postalCode",
    "city": "addressLocality",
    "region": "addressRegion",
    "country": "addressCountry",
}
_CONTACT = {"organiser": "name", "organiser_email": "email", "organiser_phone": "telephone", "organiser_url": "url"}


def is_json_ld(values: list[Any]) -> bool:
    tops = (item for value in values for item in listed(value) if isinstance(item, dict))
    return any(not top.keys().isdisjoint(("@context", "@type", "@graph")) for top in tops)


def read_json_ld(values: list[Any]) -> Document:
    graph = Graph(values)
    events, strangers = [], []
    for node in nodes_in(values, passing_over="superEvent"):
        if _is_event(node):
            events.append(node)
        elif "name" in node and "startDate" in node:
            strangers.append(quoted(graph.text(node, "name")))
    limits.check_rows(len(events))
    parents = {id(part): event for event in events for part in graph.all(event, "subEvent")}

    def rows() -> Iterator[Row]:
        for number, event in enumerate(events, 1):
            is_only_a_heading = "EventSeries" in types_of(event) or "startDate" not in event
            if not (is_only_a_heading and event.get("subEvent")):
                parent = parents.get(id(event), {})
                inherited = {name: parent[name] for name in _INHERITED if name in parent}
                yield _row(_("Event %d") % number, inherited | event, graph)

    warnings = [_("%s has a date but its @type is no kind of Event, so it was left out.") % name for name in strangers]
    return Document(Source.Kind.JSON_LD, rows, warnings=warnings)


def _is_event(node: Node) -> bool:
    return any(map(_EVENT_TYPE.fullmatch, types_of(node))) and not node.keys() <= {"@type", "@id"}


def _row(where: str, event: Node, graph: Graph) -> Row:
    cells = {field: graph.text(event, name) for field, name in _TEXTS.items()}
    cells["id"] = graph.text(event, "identifier", "value") or graph.text(event, "@id")
    if cells["id"].startswith(("_:", "#")):  # These mean something only within one document.
        del cells["id"]
    cells["status"] = graph.term(event, "eventStatus").removeprefix("Event")
    cells["attendance"] = graph.term(event, "eventAttendanceMode")
    cells["tags"] = ",".join(graph.texts(event, "keywords"))
    cells["languages"] = ",".join(graph.texts(event, "inLanguage", "alternateName", "name"))
    cells["image"] = "\n".join(graph.texts(event, "image", "contentUrl", "url", "@id"))
    cells["image_alt"] = "\n".join(graph.text(image, "caption") or "-" for image in graph.all(event, "image"))
    for organiser in graph.all(event, "organizer")[:1]:
        cells |= {field: graph.text(organiser, name) for field, name in _CONTACT.items()}
        cells["organiser"] = graph.text(event, "organizer")
    cells |= _place(event, graph) | _offers(event, graph)
    if cells["start"][10:19] == "T00:00:00" and cells["end"][10:16] == "T23:59":  # WordPress's way to say all day.
        cells |= {"start": cells["start"][:10], "end": cells["end"][:10]}
    schedule, dates, error = read_schedule(event, graph)
    return Row(where, {field: text for field, text in (cells | schedule).items() if text}, None, dates, error)


def _place(event: Node, graph: Graph) -> Cells:
    locations = graph.all(event, "location")
    physical = [place for place in locations if "VirtualLocation" not in types_of(place)]
    cells = {"online": "yes"} if len(physical) < len(locations) else {}
    for place in physical[:1]:
        if not isinstance(place, dict):
            return cells | {"location": as_text(place)}
        address = next(iter(graph.all(place, "address")), place)
        point = next(iter(graph.all(place, "geo")), place)
        cells |= {field: graph.text(address, name) for field, name in _ADDRESS.items()}
        cells |= {name: graph.text(point, name) for name in ("latitude", "longitude")}
        name = graph.text(place, "name")
        if isinstance(address, str):
            cells |= {"venue": name, "location": as_text(address)}
        elif address is place and not cells["city"]:
            cells["location"] = name
        elif name != cells["city"] or cells["street"]:
            cells["venue"] = name
    return cells


def _offers(event: Node, graph: Graph) -> Cells:
    offers = graph.all(event, "offers")
    parts = [*offers, *(part for offer in offers for part in graph.all(offer, "priceSpecification"))]
    prices = [text for part in parts for name in ("price", "lowPrice", "highPrice") if (text := graph.text(part, name))]
    cells = {"price": " - ".join(dict.fromkeys(prices))[:500]}
    with suppress(ValueError):  # Otherwise they are read as a spreadsheet's would be.
        amounts = sorted(map(float, prices))
        if amounts and all(0 <= amount < 10**9 for amount in amounts):
            cells = {"price_min": f"{amounts[0]:.2f}", "price_max": f"{amounts[-1]:.2f}"}
    for field, name in (("currency", "priceCurrency"), ("booking_url", "url")):
        cells[field] = next(filter(None, (graph.text(part, name) for part in parts)), "")
    if offers and all(graph.term(offer, "availability") in ("SoldOut", "OutOfStock") for offer in offers):
        cells["sold_out"] = "yes"
    return cells
