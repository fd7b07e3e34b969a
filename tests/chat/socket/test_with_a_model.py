"""The function-calling loop, through Daphne, PostgreSQL and HTTP to a scripted model."""

import json
import threading

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from chat.engine.turn import MAX_ROUNDS
from tests.support.chat import of_type, reply_of, titles_of, visit
from tests.support.scripted_model import Answer, calls, chunk, fails, says

NOW = "2030-03-01T23:30:00+00:00"
UK_MEDITATION = ("event_search", {"search": "meditation", "country": "United Kingdom"})


def results_in(request):
    return [json.loads(message["content"]) for message in request["messages"] if message["role"] == "tool"]


def test_a_call_is_run_and_its_result_handed_back(model_site, model):
    model.script(calls(UK_MEDITATION), says("Two ", "sittings."))

    with visit(model_site) as visitor:
        frames = visitor.say("Meditation in the UK?", now=NOW, time_zone="Asia/Tokyo")

    assert visitor.ready["assistant"] == "model"
    assert frames[0] == {"type": "tool_call", "name": "event_search", "arguments": UK_MEDITATION[1]}
    dawn, forest = sorted(frames[1]["events"], key=lambda event: event["title"])
    assert (dawn["url"], dawn["images"][0]["url"]) == ("https://example.org/dawn", "https://example.org/dawn.jpg")
    assert forest["url"] == f"{model_site.url}/events/{forest['id']}/"
    assert reply_of(frames) == "Two sittings."
    assert frames[-1]["reason"] == "complete"

    first, second = model.requests
    assert [tool["function"]["name"] for tool in first["tools"]] == ["event_search", "event_details"]
    assert all(fact in first["messages"][0]["content"] for fact in ("2030-03-02", "Asia/Tokyo", '"Meditation"'))
    assert [message["role"] for message in second["messages"]] == ["system", "user", "assistant", "tool"]
    assert results_in(second)[0]["total"] == 2


def test_details_of_one_event(model_site, model):
    [(id,)] = model_site.sql("SELECT id FROM events_event WHERE title = 'Jazz Night'")
    model.script(calls(("event_details", {"id": id}), ("event_details", {"id": 10**15})))

    with visit(model_site) as visitor:
        frames = visitor.say("Tell me more")

    found, missing = results_in(model.requests[1])
    assert found["description"] == "A quartet."
    assert missing == {"error": "There is no such event."}
    assert titles_of(frames) == ["Jazz Night"]


def test_parallel_calls_keep_each_others_cards(model_site, model):
    model.script(calls(("event_search", {"search": "jazz"}), ("event_search", {"country": "DE"})))

    with visit(model_site) as visitor:
        jazz, german = of_type(visitor.say("Jazz, or Germany", now=NOW), "events")

    assert (titles_of([jazz]), titles_of([german])) == (["Jazz Night"], ["Stille Meditation"])
    assert (jazz.get("parallel"), german.get("parallel")) == (None, True)


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (("drop_tables", {}), "drop_tables"),
        (("event_search", {"date_from": "soon"}), "date_from"),
        (("event_search", {"colour": "red"}), "colour"),
        (("event_search", "{search: jazz}"), "JSON"),
        (("event_search", "[]"), "JSON"),
    ],
)
def test_a_bad_call_goes_back_to_the_model(model_site, model, call, named):
    model.script(calls(call), says("Sorry."))

    with visit(model_site) as visitor:
        frames = visitor.say("Jazz?")

    assert named in results_in(model.requests[1])[0]["error"]
    assert [frame["type"] for frame in frames] == ["token", "done"]


def test_rounds_are_capped(model_site, model):
    model.script(otherwise=lambda request: calls(UK_MEDITATION))

    with visit(model_site) as visitor:
        frames = visitor.say("Meditation in the UK", now=NOW)

    assert [request.get("tool_choice") for request in model.requests] == [None] * (MAX_ROUNDS - 1) + ["none"]
    assert of_type(frames, "notice")[0]["code"] == "too_many_rounds"
    assert reply_of(frames)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (fails(401, "Incorrect API key sk-test"), "Incorrect API key [key]"),
        (fails(429, "Slow down"), "Slow down"),
        (fails(503, "Overloaded"), "Overloaded"),
        (Answer([chunk({"content": "There are th"})]), "ended before"),
        (calls(("event_search", '{"search": "medi')), "cut off"),
        (says(), "empty"),
    ],
)
def test_the_builtin_assistant_answers_when_the_model_fails(model_site, model, answer, cause):
    model.script(answer, answer)

    with visit(model_site) as visitor:
        frames = visitor.say("Any jazz in London?", now=NOW)

    assert len(of_type(frames, "notice")) == len(of_type(frames, "tool_call")) == 1
    assert titles_of(frames) == ["Jazz Night"]
    assert frames[-1]["reason"] == "complete"
    assert cause not in json.dumps(frames)
    assert cause in model_site.sql("SELECT failure FROM chat_turn ORDER BY id DESC")[0][0]


def test_stop_cancels_the_request_and_keeps_what_was_said(model_site, model):
    model.script(says("Once upon", 60, " a time"))

    with visit(model_site) as visitor:
        visitor.send("message", text="A story")
        visitor.until("token")
        visitor.send("stop")
        assert visitor.until("done")[-1]["reason"] == "stopped"
        assert model.hung_up.wait(30)
        visitor.say("Go on")

    assert [m["content"] for m in model.requests[1]["messages"][1:]] == ["A story", "Once upon", "Go on"]


def test_memory_is_restored_for_its_holder_alone(model_site, model):
    model.script(calls(UK_MEDITATION), says("Two\0. \\u0000"))
    with visit(model_site) as first:
        frames = first.say("My secret question", now=NOW)
        first.send("feedback", turn=1, value=1)
        first.say("Thanks")

    with visit(model_site, conversation=first.token) as again:
        again.say("And Germany?")
    [(id, token_hash)] = model_site.sql("SELECT id, token_hash FROM chat_conversation ORDER BY active_at DESC LIMIT 1")

    question, answer, *_ = again.ready["history"]
    assert question == {"role": "user", "text": "My secret question"}
    assert (answer["text"], answer["feedback"]) == ("Two. \\u0000", 1)
    assert answer["frames"] == [*frames[:-2], {"type": "token", "text": "Two. \\u0000"}]
    assert "My secret question" in json.dumps(model.requests[-1])
    for guess in ("", id, token_hash, "\0"):
        with visit(model_site, conversation=guess) as stranger:
            stranger.say("What was asked?")
        assert stranger.ready["history"] == []
        assert "secret" not in json.dumps(model.requests[-1])


def test_a_reply_under_way_survives_a_dropped_socket(model_site, model):
    carry_on = threading.Event()
    model.script(says("First half, ", carry_on, "second half."))
    with visit(model_site) as visitor:
        visitor.send("message", text="Hello")
        visitor.until("token")

    with visit(model_site, conversation=visitor.token) as again:
        carry_on.set()
        frames = again.until("done")

    assert (again.ready["busy"], again.ready["history"]) == (True, [{"role": "user", "text": "Hello"}])
    assert reply_of(frames) == "First half, second half."


def test_a_turn_that_died_with_its_process_does_not_block_the_conversation(model_site, model):
    with visit(model_site) as visitor:
        visitor.say("Doomed")
    model_site.sql("UPDATE chat_turn SET reason = '', reply = '' WHERE question = 'Doomed'")
    model_site.sql("UPDATE chat_conversation SET active_at = now() - interval '7 seconds'")

    with visit(model_site, conversation=visitor.token) as again:
        ended = again.until("done")[-1] if again.ready["busy"] else again.ready["history"][-1]
        assert ended["reason"] == "error"
        assert again.say("Again")[-1]["reason"] == "complete"


def test_messages_are_answered_in_order_each_with_one_done(model_site, model):
    model.script(says(0.1, "One"), says("Two"))

    with visit(model_site) as visitor:
        for text in ("1", " ", "x" * 4001, "2"):
            visitor.send("message", text=text)
        turns = [visitor.until("done") for _ in range(4)]

    assert [turn[0].get("text") or turn[0]["code"] for turn in turns] == [
        "One",
        "bad_message",
        "message_too_long",
        "Two",
    ]


@pytest.mark.parametrize("frame", ["", "{", "[]", '{"type": "dance"}', '{"type": "feedback", "turn": 9, "value": 1}'])
def test_a_bad_frame_gets_an_error_and_the_chat_goes_on(model_site, model, frame):
    with visit(model_site) as visitor:
        visitor.socket.send(frame)
        assert visitor.receive()["code"] == "bad_frame"
        assert reply_of(visitor.say("Hello")) == "Here you are."


def test_a_deleted_conversation_is_gone(model_site, model):
    with visit(model_site) as visitor:
        visitor.say("Forget me")
        visitor.send("delete")
        assert visitor.receive() == {"type": "deleted"}

    assert model_site.sql("SELECT 1 FROM chat_turn WHERE question = 'Forget me'") == []


def test_an_expired_conversation_cannot_be_opened(model_site, model):
    with visit(model_site) as visitor:
        visitor.say("Long ago")
    model_site.sql("UPDATE chat_conversation SET active_at = now() - interval '31 days'")

    with visit(model_site, conversation=visitor.token) as later:
        assert later.ready["history"] == []


def test_a_pinned_filter_holds_whatever_the_model_asks(model_site, model):
    model.script(calls(UK_MEDITATION))

    with visit(model_site, filter="country=Germany") as visitor:
        assert titles_of(visitor.say("Meditation", now=NOW)) == ["Stille Meditation"]


@pytest.mark.parametrize(
    ("pinned", "asked", "titles"),
    [
        ("search=jazz", {"search": "OR meditation"}, ["Jazz Night"]),
        ("any_tags=Jazz,Art", {"any_tags": ["folk", "jazz"]}, ["Jazz Night"]),
    ],
)
def test_a_pinned_filter_is_combined_with_what_is_asked(model_site, model, pinned, asked, titles):
    model.script(calls(("event_search", asked)))

    with visit(model_site, filter=pinned) as visitor:
        [found] = of_type(visitor.say("Anything", now=NOW), "events")

    assert (titles_of([found]), "relaxed" in found) == (titles, False)


def test_cards_name_their_own_search_when_another_fails(model_site, model):
    model.script(calls(("event_search", {"near": "Zzyzxqq"}), ("event_search", {"country": "DE"})))

    with visit(model_site) as visitor:
        [found] = of_type(visitor.say("Two searches", now=NOW), "events")

    assert found["arguments"] == {"country": "DE"}
    assert model_site.sql("SELECT outcome, searches FROM chat_turn WHERE question = 'Two searches'") == [
        ("answered", [{"tool": "event_search", "arguments": {"country": "DE"}, "found": 1}])
    ]


def test_details_leave_a_searchs_cards_in_place(model_site, model):
    ids = dict(model_site.sql("SELECT title, id FROM events_event"))
    details = [calls(("event_details", {"id": ids[title]})) for title in ("Dawn Meditation", "Jazz Night")]
    model.script(calls(UK_MEDITATION), *details)

    with visit(model_site) as visitor:
        search, extra = of_type(visitor.say("Meditation", now=NOW), "events")

    assert (search["total"], titles_of([extra]), extra["parallel"]) == (2, ["Jazz Night"], True)


@pytest.mark.parametrize(
    ("answer", "code"),
    [(says("\n\n"), "model_unavailable"), (Answer([chunk({"content": "Once"}, "length")]), "cut_short")],
)
def test_a_blank_or_cut_reply_gets_a_notice(model_site, model, answer, code):
    model.script(answer)

    with visit(model_site) as visitor:
        assert [notice["code"] for notice in of_type(visitor.say("Hello"), "notice")] == [code]


@pytest.mark.parametrize(("query", "code"), [({"agent": "nobody"}, 4404), ({"filter": "colour=red"}, 4400)])
def test_a_refused_socket_says_why(model_site, query, code):
    with visit(model_site, **query) as visitor, pytest.raises(ConnectionClosed) as closed:
        visitor.receive()

    assert (visitor.ready["type"], closed.value.rcvd.code) == ("error", code)


def test_only_listed_origins_may_connect(model_site):
    model_site.sql(
        "INSERT INTO eventsite_sitesettings (id, name, logo, colour, greeting, event_url_template, embedding_sites) "
        "VALUES (1, 'Site', '', '#000000', '', '', 'https://friend.example')"
    )

    for origin in (model_site.url, "https://friend.example"):
        with visit(model_site, origin=origin) as visitor:
            assert visitor.ready["type"] == "ready"
    for origin in ("https://other.example", "http://friend.example", "http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus), visit(model_site, origin=origin):
            pass
