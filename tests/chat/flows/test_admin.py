import csv

from hypothesis import given
from hypothesis import strategies as st

from chat.flows.diagram import lay_out
from chat.sdk import FSMDefinition, State, Transition
from tests.chat.flows.conftest import TRIAL
from tests.support.chat import visit
from tests.support.flows import worker
from tests.support.web import admin_session, submit


def test_a_survey_can_be_read_and_then_closed(site):
    admin = admin_session(site)
    with worker(site, site.key, TRIAL, "survey"):
        for answers in ([], ["=1+1"], ["first", 'Köln, "the" best']):
            with visit(site, agent="survey") as visitor:
                visitor.until("done")
                for answer in answers:
                    visitor.say(answer)
        [(flow_id, key_id)] = site.sql("SELECT id, key_id FROM chat_flow WHERE name = 'survey'")
        address = f"{site.url}/admin/chat/flow/{flow_id}/"
        page = admin.get(f"{address}change/").text
    rows = list(csv.DictReader(admin.get(f"{address}data.csv").content.decode("utf-8-sig").splitlines()))

    assert "<td>obeying</td><td>obey</td><td>2</td>" in page
    assert "<td>127.0.0.1</td>" in page
    assert "The site itself" in admin.get(f"{site.url}/admin/chat/flow/").text
    assert [(row["state"], row["last"], row["turns"]) for row in rows] == [
        ("start", "", ""),
        ("obeying", "'=1+1", "1"),
        ("obeying", 'Köln, "the" best', "2"),
    ]

    submit(admin, f"{address}change/", {"key": key_id})
    with worker(site, site.key, TRIAL, "survey"), visit(site, agent="survey") as visitor:
        assert visitor.ready["code"] == "unknown_agent"


@given(st.lists(st.tuples(st.integers(0, 4), st.none() | st.integers(0, 4)), max_size=12))
def test_a_diagram_has_each_transition_within_its_bounds_and_none_on_another(ends):
    states = [State(str(number), [], initial=number == 2) for number in range(5)]
    transitions = [Transition(states[dest], None if source is None else states[source]) for dest, source in ends]

    diagram = lay_out(FSMDefinition(states, transitions).outline)

    assert diagram.boxes[0].state == "2"
    assert len({(arrow.label_x, arrow.label_y) for arrow in diagram.arrows}) == len(ends)
    assert all(0 < a.label_x - diagram.left < diagram.width and 0 < a.label_y < diagram.height for a in diagram.arrows)
