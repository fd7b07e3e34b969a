"""The catalogue as two tools."""

from collections.abc import Mapping
from typing import Any, cast

from pydantic import BaseModel, ConfigDict, Field

from chat.core.context import Context
from chat.core.frames import Events, Links
from chat.core.tool import Arguments, Outcome, Tool, ToolError, parameters_of
from chat.tools import event_briefs
from chat.tools.wider_search import search_or_widen
from events.domain.details import details
from events.domain.enrichment import enrich
from events.search import EventRow, IndexNotReady, QueryError, SearchQuery, search
from eventsite.lib.threads import in_database_thread

MAX_ROWS = 25
MAX_DATES = 12
MAX_DESCRIPTION_LENGTH = 4000
CARD_FIELDS = {*EventRow.__annotations__, "url", "images"}


class EventId(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: int = Field(description="The id of an event that event_search returned.")


async def search_cards(arguments: Arguments, context: Context, *, widen: bool) -> dict[str, Any]:
    """A search's result with its rows enriched, and `relaxed` if it had to be widened."""
    query = SearchQuery.model_validate(arguments)
    query = query.model_copy(update={"limit": min(query.limit, MAX_ROWS)})
    if query.date_to and not query.date_from and query.date_to >= context.now.date():
        query = query.model_copy(update={"date_from": context.now.date()})  # "Until Friday" does not mean last year.
    try:
        if widen:
            found, relaxed = search_or_widen(query, context.now, context.pinned)
        else:
            found, relaxed = search(query.changed(**context.pinned), now=context.now), None
    except QueryError as error:
        raise ToolError(f"{error.param}: {error.message}") from None
    except IndexNotReady:
        raise ToolError("The search is still starting; try again in a moment.") from None

    ids = [row["id"] for row in found["events"]]
    links = {link["id"]: link for link in await in_database_thread(enrich)(ids, context.base_url)} if ids else {}
    # An event withdrawn a moment ago can still be in the index, but it has no links.
    cards = [{**row, **links[row["id"]]} for row in found["events"] if row["id"] in links]
    result = {**found, "total": found["total"] - (len(ids) - len(cards)), "events": cards}
    return result | {"relaxed": relaxed} if relaxed else result


def card_of(event: Mapping[str, Any]) -> dict[str, Any]:
    """An event's details, cut down to a search row with its links."""
    return {name: value for name, value in event.items() if name in CARD_FIELDS}


async def _search(arguments: Arguments, context: Context) -> Outcome:
    result = await search_cards(arguments, context, widen=True)
    shown = {name: value for name, value in result.items() if name != "facets"}
    frame = cast(Events, {"type": "events", "arguments": arguments} | shown)
    return Outcome(result | {"events": [_for_the_model(card) for card in result["events"]]}, [frame])


def _for_the_model(card: dict[str, Any]) -> dict[str, Any]:
    return card | {"images": [{"url": image["url"], "alt": image["alt"]} for image in card["images"][:1]]}


async def _details(arguments: Arguments, context: Context) -> Outcome:
    event = await in_database_thread(details)(arguments["id"], context.base_url, context.now)
    if event is None:
        raise ToolError("There is no such event.")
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
    validate=lambda arguments: EventId.model_validate(arguments).model_dump(),
    run=_details,
    brief=event_briefs.details_brief,
    gist=event_briefs.details_gist,
)
