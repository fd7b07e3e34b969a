from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat.sdk import Condition, FlowTester, FSMDefinition, Message, State, StreamingMessage, Transition

SCORES = st.lists(st.sampled_from([-1, 0, 0.2, 0.5, 1, 3, True, False, float("nan")]), max_size=3)
RULES = st.lists(st.tuples(st.integers(0, 3), st.none() | st.integers(0, 3), SCORES, SCORES), max_size=8)


def scoring(score):
    async def condition(sdk, ctx):
        return Condition(score)

    return condition


async def announce(sdk, ctx):
    yield Message(ctx.state)


def flow_of(*events):
    """The opening is silent, and each message runs `events`."""
    start, running = State("start", [], initial=True), State("running", events)
    return FlowTester(FSMDefinition([start, running], [Transition(running)]))


def plainly_chosen(rules, current):
    passing = [
        (min(conditions, default=1), dest)
        for dest, source, conditions, unless in rules
        if source in (None, current)
        and all(score > 0 for score in conditions)
        and not any(score > 0 for score in unless)
    ]
    best = max((score for score, _dest in passing), default=None)
    return next((dest for score, dest in passing if score == best), None)


@given(RULES)
def test_the_transition_rule_agrees_with_a_plain_statement_of_it(rules):
    states = [State(str(number), [announce], initial=number == 0) for number in range(4)]
    transitions = [
        Transition(
            states[dest], None if source is None else states[source], [*map(scoring, ifs)], [*map(scoring, unless)]
        )
        for dest, source, ifs, unless in rules
    ]
    tester, current = FlowTester(FSMDefinition(states, transitions)), 0

    for _message in range(3):
        reply, chosen = tester.say("anything"), plainly_chosen(rules, current)
        current = current if chosen is None else chosen
        assert (reply.messages, reply.fallback) == (([], True) if chosen is None else ([str(chosen)], False))
        assert tester.state == str(current)


def test_a_condition_that_several_transitions_use_runs_once():
    async def counted(sdk, ctx):
        ctx.data["runs"] = ctx.data.get("runs", 0) + 1
        return Condition(1)

    start = State("start", [], initial=True)
    tester = FlowTester(
        FSMDefinition([start], [Transition(start, conditions=[counted]), Transition(start, unless=[counted])])
    )
    tester.say("hello")

    assert tester.data == {"runs": 1}


def test_events_run_in_order_and_need_not_speak():
    async def remember(sdk, ctx):
        ctx.data["name"] = ctx.text

    async def spell(sdk, ctx):
        yield StreamingMessage(f"{letter} " for letter in ctx.data["name"])
        yield Message(str(ctx.messages))

    assert flow_of(remember, spell).say("Al").messages == ["A l ", "[{'role': 'user', 'content': 'Al'}]"]


@pytest.mark.parametrize(
    ("value", "output", "reason"),
    [
        (date(2030, 1, 1), Message("ok"), "only what JSON can"),
        ("x" * 300_000, Message("ok"), "at most 256,000 bytes"),
        (1, "bare text", "An event yields Message"),
        (1, Message(None), "A message is text"),
    ],
    ids=["a date", "too much", "bare text", "no text"],
)
def test_a_turn_that_fails_changes_neither_state_nor_data(value, output, reason):
    async def event(sdk, ctx):
        ctx.data["value"] = value
        yield output

    tester = flow_of(event)
    with pytest.raises((TypeError, ValueError), match=reason):
        tester.say("hello")

    assert (tester.state, tester.data) == ("start", {})
