import openai
import pytest


@pytest.fixture
def talk(site):
    """Send a message after `history`, and return the history with it and its reply."""
    client = openai.OpenAI(base_url=f"{site.url}/v1", api_key=site.key, max_retries=0)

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
