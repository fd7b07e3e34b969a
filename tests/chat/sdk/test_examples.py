from chat.sdk import FlowTester
from examples import concierge, finder
from tests.support.docs import code_blocks


def test_the_guides_unit_test():
    [code] = [block for block in code_blocks("flows.md", "python") if "FlowTester" in block]
    names = {}
    exec(code, names)

    names["test_goodbye"]()


def test_a_model_is_given_the_prompt_and_the_history():
    tester = FlowTester(concierge.definition, model_replies=["Try the jazz club."])

    assert tester.say("Any ideas?").messages == ["Try the jazz club."]
    assert [message["role"] for message in tester.model_requests[0]["messages"]] == ["system", "assistant", "user"]


def test_searches_find_the_testers_events():
    facets = {"tags": [{"value": "Jazz", "count": 1}], "cities": [{"value": "Leeds", "count": 1}]}
    tester = FlowTester(finder.definition, found={"total": 1, "events": [{"id": 7}], "facets": facets})

    assert tester.start().quick_replies == ["Jazz"]
    assert tester.say("Jazz").quick_replies == ["Leeds"]
    assert tester.say("Leeds").event_ids == [7]
    assert tester.searches[-1] == {"search": "Jazz", "locality": "Leeds", "limit": 5}
