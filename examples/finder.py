"""Find an event in two questions, offering only answers that the catalogue has events for."""

import os

from chat.sdk import (
    ChatSDK,
    Condition,
    EventCards,
    FSMDefinition,
    Message,
    QuickReplies,
    State,
    Transition,
    search_events,
)

AGAIN = "Start again"


async def commonest(sdk, facet, **parameters):
    found = await search_events(sdk, facets=True, **parameters)
    return [entry["value"] for entry in found["facets"][facet][:4]]


async def ask_topic(sdk, ctx):
    ctx.data.clear()
    yield Message("What would you like to do?")
    yield QuickReplies(await commonest(sdk, "tags"))


async def ask_city(sdk, ctx):
    ctx.data["topic"] = ctx.text
    yield Message("In which city?")
    yield QuickReplies(await commonest(sdk, "cities", search=ctx.text))


async def show_events(sdk, ctx):
    ctx.data["city"] = ctx.text
    found = await search_events(sdk, search=ctx.data["topic"], locality=ctx.text[:100], limit=5)
    if found["total"]:
        yield Message("Here is what I found.")
        yield EventCards(found)
    else:
        yield Message("There is nothing like that there. Try another city?")
    yield QuickReplies([AGAIN])


async def names_a_topic(sdk, ctx):
    return Condition(len(ctx.text) <= 100 and (await search_events(sdk, search=ctx.text))["total"] > 0)


async def wants_to_start_again(sdk, ctx):
    return Condition(ctx.text.lower() == AGAIN.lower())


topic = State("topic", [ask_topic], initial=True)
city = State("city", [ask_city])
results = State("results", [show_events])

definition = FSMDefinition(
    states=[topic, city, results],
    transitions=[
        Transition(topic, conditions=[wants_to_start_again]),
        Transition(city, source=topic, conditions=[names_a_topic]),
        Transition(results, source=city),
        Transition(results, source=results),
    ],
    fallback="I know of no events like that. What else would you enjoy?",
)

if __name__ == "__main__":
    ChatSDK(os.environ["SITE_URL"], os.environ["SITE_KEY"], "finder", definition).connect()
