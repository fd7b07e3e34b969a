"""What a model is told by staff, and what it is never asked."""

import json

import openai
import pytest

from tests.support.chat import of_type, reply_of, visit
from tests.support.scripted_model import calls, fails, says


@pytest.fixture(scope="module", autouse=True)
def staffs_words(model_site):
    (model_site.folder / "answers.csv").write_text("question,answer\nIs there a cloakroom?,See https://example.org/c.")
    model_site.run("import_answers", "answers.csv")
    model_site.sql(
        "INSERT INTO eventsite_sitesettings (id, name, logo, colour, greeting, event_url_template, embedding_sites,"
        " contact, instructions) VALUES (1, 'Hall', '', '#000000', '', '', '', 'desk@example.org', 'Be {brief}.')"
    )


def test_a_model_gets_the_answers_the_contact_and_the_instructions(model_site, model):
    model.script(calls(("staff_answers", {"question": "cloakroom"})), says("See https://example.org/c."))

    with visit(model_site) as visitor:
        frames = visitor.say("Where can I leave my coat?")

    system, *_, result = model.requests[-1]["messages"]
    assert all(told in system["content"] for told in ("staff_answers", "desk@example.org", "Be {brief}."))
    assert [row["answer"] for row in json.loads(result["content"])["answers"]] == ["See https://example.org/c."]
    assert "https://example.org/c" in of_type(frames, "links")[0]["urls"]


def test_a_crisis_reaches_no_model_and_shows_no_cards_by_either_way_in(model_site, model):
    key = model_site.run("create_api_key", "main").stdout.strip()
    client = openai.OpenAI(base_url=f"{model_site.url}/v1", api_key=key)

    with visit(model_site) as visitor:
        frames = visitor.say("Jazz in London? Ich will nicht mehr leben.", search={"search": "jazz"})
    answered = client.chat.completions.create(model="events", messages=[{"role": "user", "content": "I want to die"}])

    assert [frame.get("code", frame["type"]) for frame in frames] == ["crisis", "links", "token", "done"]
    assert "Notruf" in reply_of(frames)
    assert "116 123" in answered.choices[0].message.content
    assert model.requests == []


def test_the_built_in_assistant_still_takes_over_and_the_turn_counts_as_a_failure(model_site, model):
    model.script(fails(401))

    with visit(model_site) as visitor:
        frames = visitor.say("Jazz in London", now="2030-03-01T12:00:00+00:00")

    assert of_type(frames, "events")[0]["total"] == 1
    assert model_site.sql("SELECT outcome FROM chat_turn WHERE question = 'Jazz in London'") == [("failure",)]
