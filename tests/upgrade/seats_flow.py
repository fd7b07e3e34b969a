"""A worker's flow with enough steps to be left half way."""

import os

from chat.sdk import ChatSDK, FSMDefinition, Message, State, Transition


async def ask_for_seats(sdk, ctx):
    yield Message("How many seats?")


async def ask_for_row(sdk, ctx):
    ctx.data["seats"] = ctx.text
    yield Message("Which row?")


async def confirm(sdk, ctx):
    yield Message(f"{ctx.data['seats']} seats in row {ctx.text}.")


seats = State("seats", [ask_for_seats], initial=True)
row = State("row", [ask_for_row])
booked = State("booked", [confirm])
definition = FSMDefinition([seats, row, booked], [Transition(row, seats), Transition(booked, row)])

if __name__ == "__main__":
    ChatSDK(os.environ["SITE_URL"], os.environ["SITE_KEY"], "seats", definition).connect()
