"""A flow behaves the same in the site's process and in a worker."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.support.chat import of_type, reply_of, titles_of, visit
from tests.support.scripted_model import fails, says

pytestmark = pytest.mark.parametrize("flow", ["local", "remote"])


@contextmanager
def opened(site, flow, **query):
    with visit(site, agent=flow, **query) as visitor:
        visitor.opening = visitor.until("done")
        yield visitor


def test_the_opening_is_a_turn_and_runs_only_once(site, flow):
    with opened(site, flow) as visitor:
        visitor.say("one")
    with visit(site, conversation=visitor.token) as again:
        second = again.say("history")

    assert visitor.opening == [
        {"type": "token", "text": "Hello."},
        {"type": "done", "reason": "complete", "turn": 1, "allow_feedback": False},
    ]
    assert reply_of(second) == "Turn 2.\n\nHello. | one | Turn 1. | history"
    assert second[-1]["allow_feedback"] is True


def test_long_text_arrives_unchanged_in_many_conversations_at_once(site, flow):
    def converse(count):
        with opened(site, flow) as visitor:
            return reply_of(visitor.say(f"repeat {count}")), reply_of(visitor.say("history"))

    counts = range(3000, 3012)
    with ThreadPoolExecutor(len(counts)) as pool:
        for count, (reply, history) in zip(counts, pool.map(converse, counts), strict=True):
            assert reply == "Turn 1.\n\n" + "é😀 *x*\n" * count
            assert history.endswith(f"repeat {count} | {reply} | history")


def test_when_no_transition_passes_the_state_stays(site, flow):
    with opened(site, flow) as visitor:
        assert reply_of(visitor.say("nonsense")) == "Sorry, I did not understand that."
        assert reply_of(visitor.say("one")) == "Turn 1."


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ("raise", "flow_failed", "a secret detail"),
        ("flood", "flow_failed", "at most 200,000 characters"),
        ("search colour=red", "flow_failed", "colour: there is no such parameter"),
        ("model unknown", "flow_failed", "no model connection unknown"),
        ("hang", "flow_timeout", "ran out of time"),
    ],
)
def test_a_failed_turn_changes_nothing_and_only_the_operator_learns_why(site, flow, text, code, cause):
    with opened(site, flow) as visitor:
        *_words, error, done = visitor.say(text)
        after = visitor.say("one")

    assert (error["code"], done["reason"]) == (code, "error")
    assert cause not in error["message"]
    assert cause in site.sql("SELECT failure FROM chat_turn WHERE question = %s ORDER BY id", [text])[-1][0]
    assert reply_of(after) == "Turn 1."


def test_stop_ends_a_turn_and_saves_nothing_of_it(site, flow):
    with opened(site, flow) as visitor:
        visitor.send("message", text="hang")
        visitor.until("token")
        visitor.send("stop")

        assert visitor.until("done")[-1]["reason"] == "stopped"
        assert reply_of(visitor.say("one")) == "Turn 1."


def test_a_flow_uses_the_sites_model_and_the_tokens_are_counted(site, flow, model):
    model.script(says("Good ", "evening."), fails(400))
    with opened(site, flow) as visitor:
        assert reply_of(visitor.say("model")) == "Turn 1.\n\nGood evening."
        assert site.sql("SELECT prompt_tokens FROM chat_turn ORDER BY id DESC LIMIT 1") == [(100,)]
        assert visitor.say("model")[-1]["reason"] == "error"


def test_cards_come_from_published_rows_and_searches_keep_to_the_pinned_filter(site, flow):
    ids = dict(site.sql("SELECT title, id FROM events_event"))
    site.sql("UPDATE events_event SET published = false WHERE title = 'Stille Meditation'")
    with opened(site, flow, filter="locality=Leeds") as visitor:
        by_id = visitor.say(f"cards {ids['Jazz Night']} {ids['Stille Meditation']} 99999")
        searched = visitor.say("search search=meditation")
        missed = visitor.say("search search=opera")

    assert titles_of(by_id) == ["Jazz Night"]
    assert titles_of(searched) == ["Forest Meditation"]
    assert of_type(missed, "events") == [{"type": "events", "total": 0, "events": []}]
    assert site.sql("SELECT outcome, searches, pinned FROM chat_turn ORDER BY id DESC LIMIT 1") == [
        ("nothing", [{"tool": "event_search", "arguments": {"search": "opera"}, "found": 0}], {"locality": "Leeds"})
    ]
