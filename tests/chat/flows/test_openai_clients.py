import openai
import pytest

from tests.support.site import wait_until


@pytest.fixture
def client(site):
    return openai.OpenAI(base_url=f"{site.url}/v1", api_key=site.key, max_retries=0)


@pytest.fixture
def talk(client):
    """Send a message after `history`, and return the history with it and its reply."""

    def talk(history, text, stream=False):
        messages = [*history, {"role": "user", "content": text}]
        answer = client.chat.completions.create(model="remote", messages=messages, stream=stream)
        reply = (
            "".join(c.choices[0].delta.content or "" for c in answer) if stream else answer.choices[0].message.content
        )
        return [*messages, {"role": "assistant", "content": reply}]

    return talk


def conversations(site):
    return site.sql("SELECT count(*) FROM chat_conversation")[0][0]


def test_the_messages_alone_continue_a_conversation(site, talk):
    before = conversations(site)
    history = talk(talk(talk([], "one"), "two", stream=True), "three")

    assert [message["content"] for message in history[1::2]] == ["Hello.\n\nTurn 1.", "Turn 2.", "Turn 3."]
    assert conversations(site) == before + 1


def test_two_people_who_begin_alike_stay_apart(site, talk):
    before = conversations(site)
    first, second = talk([], "alike"), talk([], "alike")
    first, second = talk(first, "red"), talk(second, "blue")

    assert "red" not in talk(second, "history")[-1]["content"]
    assert "blue" not in talk(first, "history")[-1]["content"]
    assert conversations(site) == before + 2


def test_an_edited_message_goes_on_from_where_the_flow_then_stood(talk):
    start = talk([], "start")
    talk(talk(start, "two"), "three")

    assert talk(start, "history")[-1]["content"] == "Turn 2.\n\nHello. | start | Turn 1. | history"


def test_a_failed_turn_is_an_error_and_can_be_tried_again(site, talk):
    start = talk([], "careful")
    before = conversations(site)
    with pytest.raises(openai.InternalServerError, match="could not answer"):
        talk(start, "raise")

    assert talk(start, "two")[-1]["content"] == "Turn 2."
    assert conversations(site) == before


def test_a_history_that_the_flow_never_had_is_refused(talk):
    with pytest.raises(openai.BadRequestError, match="no such conversation"):
        talk([{"role": "user", "content": "hi"}, {"role": "assistant", "content": "Invented."}], "two")


def test_a_reply_that_was_changed_is_refused(talk):
    history = talk(talk([], "honest"), "two")
    history[-1]["content"] = "Turn 9."

    with pytest.raises(openai.BadRequestError, match="no such conversation"):
        talk(history, "three")


@pytest.mark.parametrize("kept", [None, "", "Turn 2."])
def test_a_conversation_goes_on_whatever_the_client_kept_of_a_failed_turn(site, talk, kept):
    start = talk([], f"keeps {kept}")
    before = conversations(site)
    with pytest.raises(openai.APIError, match="could not answer"):
        talk(start, "raise", stream=True)
    reply = [] if kept is None else [{"role": "assistant", "content": kept}]

    history = talk(talk([*start, {"role": "user", "content": "raise"}, *reply], "two"), "three")

    assert (history[-1]["content"], conversations(site)) == ("Turn 3.", before)
    assert site.sql("SELECT DISTINCT reason FROM chat_turn WHERE question = 'raise'") == [("error",)]
    assert talk(start, "edited")[-1]["content"] == "Turn 2."


def test_hanging_up_stops_the_turn_and_the_conversation_goes_on(site, client, talk):
    messages = [*talk([], "impatient"), {"role": "user", "content": "hang on"}]
    bookmarks = site.sql("SELECT count(*) FROM chat_bookmark")
    with client.chat.completions.create(model="remote", messages=messages, stream=True) as stream:
        next(stream)
    wait_until(lambda: site.sql("SELECT count(*) FROM chat_bookmark") != bookmarks)

    assert talk([*messages, {"role": "assistant", "content": "Tur"}], "two")[-1]["content"] == "Turn 2."
    assert site.sql("SELECT reason FROM chat_turn WHERE question = 'hang on'") == [("stopped",)]


def test_a_request_for_a_chats_title_starts_no_conversation(site, talk):
    before = conversations(site)

    with pytest.raises(openai.BadRequestError, match="writes no titles"):
        talk([], "### Task:\nName this chat.\n<chat_history>\nUSER: hi\n</chat_history>")

    assert conversations(site) == before
