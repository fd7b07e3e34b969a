"""The site's side of a flow's `sdk`: models and the catalogue, for one turn."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from chat.agents.connections import find_model
from chat.core.agent import Exchange
from chat.core.messages import Reply
from chat.core.tool import ToolError
from chat.core.verdict import SEARCH_TOOL, Search
from chat.llm import ModelError, stream_reply
from chat.sdk.site import Service, SiteError
from chat.tools.events import card_of, search_cards
from events.domain.details import details
from events.search import SearchQuery
from eventsite.lib.schemas import first_fault
from eventsite.lib.threads import in_database_thread

MAX_REQUESTS = 100


class ModelRequest(BaseModel):
    messages: list[dict[str, Any]] = Field(min_length=1)
    connection: str
    temperature: float | None
    top_p: float | None
    max_tokens: int | None


class Services:
    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange
        self._requests = 0
        self._found: dict[tuple[int, int | None], dict[str, Any]] = {}

    async def request(self, service: Service, arguments: dict[str, Any]) -> AsyncGenerator[Any]:
        self._requests += 1
        if self._requests > MAX_REQUESTS:
            raise SiteError(f"A turn makes at most {MAX_REQUESTS} requests.")
        try:
            if service == "search":
                yield await self._search(arguments)
            else:
                async with aclosing(self._ask_model(ModelRequest.model_validate(arguments))) as texts:
                    async for text in texts:
                        yield text
        except ValidationError as error:
            raise SiteError(first_fault(error)[1]) from None
        except (ToolError, ModelError) as error:
            raise SiteError(str(error)) from None

    async def cards(self, rows: list[tuple[int, int | None]]) -> list[dict[str, Any]]:
        """As this turn's searches found them, or else at their next date. What is not published is left out."""
        cards = [self._found.get(row) or await self._look_up(row[0]) for row in rows]
        return [card for card in cards if card]

    async def _search(self, parameters: dict[str, Any]) -> dict[str, Any]:
        result = await search_cards(parameters, self._exchange.context, widen=False)
        asked = SearchQuery.model_validate(parameters).arguments()
        self._exchange.flow_searches.append(Search(tool=SEARCH_TOOL, arguments=asked, found=result["total"]))
        self._found |= {(card["id"], card["occurrence_id"]): dict(card) for card in result["events"]}
        return result

    async def _look_up(self, event_id: int) -> dict[str, Any] | None:
        context = self._exchange.context
        event = await in_database_thread(details)(event_id, context.base_url, context.now)
        return card_of(event) if event and event["dates"] else None

    async def _ask_model(self, request: ModelRequest) -> AsyncGenerator[str]:
        if not (model := await in_database_thread(find_model)(request.connection)):
            raise SiteError(f"The site has no model connection {request.connection or 'as its default'}.")
        model = replace(model, temperature=request.temperature, top_p=request.top_p, max_tokens=request.max_tokens)
        async with aclosing(stream_reply(model, request.messages)) as stream:
            async for piece in stream:
                if isinstance(piece, Reply):
                    self._exchange.count(piece)
                    self._exchange.model_name = model.name
                else:
                    yield piece
