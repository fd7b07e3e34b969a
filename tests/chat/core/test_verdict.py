import pytest

from chat.core import frames
from chat.core.messages import Reply, ToolCall, tool_message
from chat.core.verdict import Evidence, judge


def called(*calls):
    made = [(ToolCall.of_our_own(name, {"q": str(place)}), result) for place, (name, result) in enumerate(calls)]
    return {
        "messages": [
            each for call, result in made for each in (Reply(calls=[call]).as_message(), tool_message(call, result))
        ]
    }


def shown(total, *, relaxed=False, **arguments):
    return {"type": "events", "total": total, "events": [], "arguments": arguments} | (
        {"relaxed": {}} if relaxed else {}
    )


def verdict(**evidence):
    return judge(
        Evidence(**{"question": "?", "reason": "complete", "failure": "", "messages": [], "frames": []} | evidence)
    )


@pytest.mark.parametrize(
    ("evidence", "outcome", "found"),
    [
        ({}, "answered", []),
        ({"question": ""}, "opening", []),
        ({"question": "", "reason": "error"}, "failure", []),
        ({"reason": "stopped"}, "stopped", []),
        ({"unanswered": True}, "unanswered", []),
        ({"frames": [frames.notice("crisis", "")]}, "crisis", []),
        ({"frames": [shown(4)], "failure": "HTTP 500"}, "failure", [4]),
        ({"frames": [shown(4, search="a"), shown(9, relaxed=True, search="b")]}, "nothing", [4, 0]),
        ({"frames": [shown(4, search="a"), shown(4, search="a", limit=3)]}, "answered", [4]),
        ({"frames": [shown(40, search="a", offset=10)]}, "answered", []),
        (called(("books", {"rows": []})), "nothing", [0]),
        (called(("books", {"rows": [1], "total": 7})), "answered", [7]),
        (called(("books", {"error": "The API answered 404 Not Found."})), "nothing", [0]),
        (called(("books", {"error": "The connection was refused."})), "failure", []),
        (called(("books", {"error": "q: is required"}), ("books", {"rows": [1]})), "answered", [1]),
        (called(("reserve", {"rows": []})) | {"actions": {"reserve"}}, "answered", []),
        (called(("event_search", {"error": "near: no such place"})), "unanswered", []),
        (called(("event_search", {"error": "event_search failed."})), "failure", []),
        (called(("staff_answers", {"answers": []})), "unanswered", []),
        (called(("weather", "sunny")), "answered", []),
    ],
)
def test_a_turns_outcome_and_what_each_search_found(evidence, outcome, found):
    judged = verdict(**evidence)
    assert (judged.outcome, [search["found"] for search in judged.searches]) == (outcome, found)


def test_a_tools_failure_is_kept_as_the_cause():
    assert verdict(**called(("books", {"error": "The API answered 503."}))).failure == "books: The API answered 503."
