"""Stream each answer from the site's model. The worker needs no model key."""

import os

from chat.sdk import ChatSDK, FSMDefinition, Message, State, StreamingMessage, Transition, llm_request


async def welcome(sdk, ctx):
    yield Message("Ask me anything about planning a night out.")


async def answer(sdk, ctx):
    yield StreamingMessage(llm_request(sdk, ctx.messages, prompt="You are a concierge. Answer in two sentences."))


start = State("start", [welcome], initial=True)
answering = State("answering", [answer])

definition = FSMDefinition([start, answering], [Transition(answering)])

if __name__ == "__main__":
    ChatSDK(os.environ["SITE_URL"], os.environ["SITE_KEY"], "concierge", definition).connect()
