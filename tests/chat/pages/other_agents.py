"""An agent and a flow, which the browser tests' site loads."""

from chat.agents import register_agent
from chat.core.tool import Outcome
from chat.flows import register_flow
from chat.sdk import EventCards, FSMDefinition, Message, QuickReplies, State, Transition, search_events


def menu():
    """Today's dishes and tastings."""
    dishes = [
        {"title": "Soup", "subtitle": "Starter", "text": "<b>Hot</b>", "url": "https://example.org/soup"},
        {"title": "Pie", "url": "javascript:void(0)"},
    ]
    tasting = {"title": "Tasting", "start": "2090-03-05T19:30:00", "end": None, "summary": "Six cheeses."}
    events = {"type": "events", "total": 1, "events": [tasting], "external": True}
    return Outcome({}, [{"type": "cards", "cards": dishes}, events])


async def greet(sdk, ctx):
    yield Message("Calm or loud?", allow_feedback=False)
    yield QuickReplies(["Retreat", "Jazz"])


async def suggest(sdk, ctx):
    yield Message("I found this:")
    yield EventCards(await search_events(sdk, search=ctx.text))
    yield Message("Anything else?")


register_agent("canteen", title="Canteen", description="Ask what is cooking.", tools=[menu], public=True)

suggesting = State("suggesting", [suggest])
register_flow("guide", FSMDefinition([State("start", [greet], initial=True), suggesting], [Transition(suggesting)]))
