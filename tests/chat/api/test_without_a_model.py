import re
import sys

import openai
import pytest
import requests

from tests.chat.socket.conftest import EVENTS
from tests.support.docs import code_blocks, run_example


@pytest.fixture(scope="module")
def key(live_site):
    live_site.import_csv(
        EVENTS + "*Loud* [Jazz](http://example.org/x),2030-03-09,Leeds,UK,Jazz,https://example.org/a_(b),,\n"
    )
    return live_site.run("create_api_key", "main").stdout.strip()


def converse(site, key, *questions):
    client, messages = openai.OpenAI(base_url=f"{site.url}/v1", api_key=key), []
    for question in questions:
        messages.append({"role": "user", "content": question})
        messages.append(client.chat.completions.create(model="events", messages=messages).choices[0].message)
    return messages[-1].content


def test_the_guides_examples(live_site, key):
    shell, [python] = code_blocks("openai-server.md", "sh")[0], code_blocks("openai-server.md", "python")

    assert '"id":"events"' in run_example(shell, live_site)
    assert "[Dawn Meditation](https://example.org/dawn)" in run_example(
        python, live_site, sys.executable, "-c", SITE_KEY=key
    )


def test_a_follow_up_keeps_the_topic(live_site, key):
    reply = converse(live_site, key, "Meditation in the United Kingdom", "what about Germany?")

    assert "[Stille Meditation](" in reply
    assert "Dawn" not in reply


def test_each_event_is_listed_once(live_site, key):
    reply = converse(live_site, key, "Events in 2030")

    titles = re.findall(r"^(?:\d\.|-) \[(.+)\]\(", reply, re.MULTILINE)
    assert len(titles) == len(set(titles)) == live_site.sql("SELECT count(*) FROM events_event")[0][0]
    assert "Also:" in reply


def test_what_was_ignored_is_said_once(live_site, key):
    assert converse(live_site, key, "Jazz in Europe in 2030").count("I couldn’t take “in Europe” into account.") == 1


def test_a_title_stays_text(live_site, key):
    line = r"- [\*Loud\* \[Jazz\](http://example.org/x)](https://example.org/a_%28b%29): Sat 9 Mar 2030 · Leeds"

    assert line in converse(live_site, key, "Events in 2030")


def test_an_inquiry_says_that_there_is_no_model(live_site, key):
    response = requests.post(
        f"{live_site.url}/api/inquire", json={"payload": "Hi"}, headers={"Authorization": f"Bearer {key}"}
    )

    assert (response.status_code, response.json()["error"]["code"]) == (400, "no_model")
