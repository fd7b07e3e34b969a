"""The catalogue as two tools."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from pydantic import BaseModel, ConfigDict, Field

from chat.core.context import Context
from chat.core.frames import Events, Links
from chat.core.tool import Arguments, Outcome, Tool, ToolError, parameters_of
from chat.tools import event_briefs
from chat.tools.pins import LIMITED, is_within
from chat.tools.wider_search import search_or_widen
from events.domain.details import EventDetails, details
from events.domain.enrichment import enrich_rows
from events.search import EventRow, IndexNotReady, QueryError, SearchQuery, prepare, search
from eventsite.lib.threads import in_database_thread

MAX_ROWS = 25
MAX_DATES = 12
MAX_DESCRIPTION_LENGTH = 4000
CARD_FIELDS = {*EventRow.__annotations__, "url", "images"}


class EventId(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: int = Field(description="The id of an event that event_search returned.")
    occurrence_id: int | None = Field(None, description="The row's, for that date. By default, the next date.")


async def search_cards(arguments: Arguments, context: Context, *, widen: bool) -> dict[str, Any]:
    """A search's result with its rows enriched, and `relaxed` if it had to be widened."""
    query = SearchQuery.model_validate(arguments)
    zone = query.time_zone or getattr(context.now.tzinfo, "key", None)
    query = query.model_copy(update={"limit": min(query.limit, MAX_ROWS), "time_zone": zone})
    if query.date_to and not query.date_from and query.date_to >= context.now.date():
        query = query.model_copy(update={"date_from": context.now.date()})  # "Until Friday" does not mean last year.
    for each in (query, SearchQuery.model_validate(context.pinned)):
        await prepare(each)
    try:
        if widen:
            found, relaxed = search_or_widen(query, context.now, context.pinned)
        else:
            found, relaxed = search(query.changed(**context.pinned), now=context.now), None
    except QueryError as error:
        raise ToolError(f"{error.param}: {error.message}") from None
    except IndexNotReady:
        raise ToolError("The search is still starting; try again in a moment.") from None

    rows = found["events"]
    # An event withdrawn a moment ago can still be in the index, but it gets no card.
    cards = await in_database_thread(enrich_rows)(rows, context.base_url) if rows else []
    result = {**found, "total": found["total"] - (len(rows) - len(cards)), "events": cards}
    return result | {"relaxed": relaxed} if relaxed else result


def card_of(event: Mapping[str, Any]) -> dict[str, Any]:
    """An event's details, cut down to a search row with its links."""
    return {name: value for name, value in event.items() if name in CARD_FIELDS}


async def _search(arguments: Arguments, context: Context) -> Outcome:
    result = await search_cards(arguments, context, widen=True)
    shown = {name: value for name, value in result.items() if name not in ("facets", "about")}
    if context.pinned and ("relaxed" in result or not result["total"]):
        result["limited"] = LIMITED
    frame = cast(Events, {"type": "events", "arguments": arguments} | shown)
    return Outcome(result | {"events": [_for_the_model(card) for card in result["events"]]}, [frame])


def with_ignored(outcome: Outcome, parts: Sequence[str]) -> Outcome:
    """A search's outcome, with the parts of the message that its arguments leave out."""
    if not (parts and outcome.frames and isinstance(outcome.result, dict)):
        return outcome
    ignored = {"ignored": list(parts)}
    return Outcome(outcome.result | ignored, [cast(Events, {**frame, **ignored}) for frame in outcome.frames])


def _for_the_model(card: dict[str, Any]) -> dict[str, Any]:
    return card | {"images": [{"url": image["url"], "alt": image["alt"]} for image in card["images"][:1]]}


@in_database_thread
def _find(id: int, occurrence_id: int | None, context: Context) -> EventDetails:
    """A date that was removed since its card was shown gives way to the next."""
    asked = details(id, context.base_url, context.now, occurrence_id) if occurrence_id else None
    if not (event := asked or details(id, context.base_url, context.now)):
        raise ToolError("There is no such event.")
    if context.pinned and not is_within(SearchQuery.model_validate(context.pinned), id, event["title"]):
        raise ToolError(LIMITED)
    return event


async def _details(arguments: Arguments, context: Context) -> Outcome:
    event = await _find(arguments["id"], arguments.get("occurrence_id"), context)
    addresses = [event["url"], event["page_url"], event["booking_url"], *(image["url"] for image in event["images"])]
    links: Links = {"type": "links", "urls": [address for address in addresses if address]}
    cards: Events = {"type": "events", "total": 1, "events": [card_of(event)]}
    result = {
        **event,
        "description": event["description"][:MAX_DESCRIPTION_LENGTH],
        "dates": ([date for date in event["dates"] if not date["ended"]] or event["dates"][-1:])[:MAX_DATES],
    }
    return Outcome(result, [links, cards] if event["dates"] else [links])


event_search = Tool(
    name="event_search",
    description="Search the published events. Give only the conditions that the visitor asked for.",
    parameters=event_briefs.without_bounds(parameters_of(SearchQuery)),
    validate=lambda arguments: SearchQuery.model_validate(arguments).arguments(),
    run=_search,
    brief=event_briefs.search_brief,
    gist=event_briefs.search_gist,
)

event_details = Tool(
    name="event_details",
    description="Everything about one event: its description, address, price, booking link and next dates.",
    parameters=parameters_of(EventId),
    validate=lambda arguments: EventId.model_validate(arguments).model_dump(exclude_none=True),
    run=_details,
    brief=event_briefs.details_brief,
    gist=event_briefs.details_gist,
)
