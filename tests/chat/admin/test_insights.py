import uuid
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission
from django.db import connection
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from chat.admin.insights.charts import Chart
from chat.admin.insights.report import Day, Report
from chat.core.messages import Reply, ToolCall, tool_message
from chat.engine.store import close_abandoned_turns
from chat.models import Conversation, Turn
from chat.models.answers import Answer

INSIGHTS = "/admin/chat/insights/"
CONVERSATIONS = "/admin/chat/conversation/"


def make_turn(question="Jazz?", *, days_ago=0, **fields):
    conversation = Conversation.objects.create(token_hash=uuid.uuid4().hex, agent="events")
    asked = timezone.now() - timedelta(days=days_ago)
    return Turn.objects.create(conversation=conversation, number=1, question=question, started_at=asked, **fields)


def searched(found, tool="event_search", **arguments):
    return {"tool": tool, "arguments": arguments, "found": found}


def test_each_day_is_summed_and_quiet_days_are_kept(db):
    make_turn(outcome="nothing", searches=[searched(3), searched(0)], prompt_tokens=100, first_word_ms=100)
    make_turn(outcome="failure", searches=[searched(2)], feedback=-1, completion_tokens=20, first_word_ms=300)
    make_turn("", outcome="opening", feedback=1)
    make_turn("", outcome="failure")
    make_turn(days_ago=2, outcome="answered")
    make_turn(days_ago=3, outcome="answered")
    today = timezone.localdate()
    counts = {"nothing": 1, "failure": 2, "searches": 3, "empty_searches": 1, "helpful": 1, "unhelpful": 1}

    assert Report(3).days() == [
        Day(today - timedelta(days=2), questions=1, answered=1),
        Day(today - timedelta(days=1)),
        Day(today, questions=2, **counts, tokens_read=100, tokens_written=20, median_first_word_ms=200),
    ]


def test_rankings_join_spellings_show_pins_and_leave_out_visitors_coordinates(db):
    make_turn(searches=[searched(2, search="jazz", country="UK"), searched(1, about="1984", near="53.80,-1.55")])
    make_turn(searches=[searched(2, search="jazz", tags=["Jazz"], country="GB")])
    make_turn(searches=[searched(0, any_tags=["Jazz"], locality="Leeds", country="GB")])
    make_turn(searches=[searched(0, date_from="2030-03-05", date_to="2030-03-05", free=True)], pinned={"near": "leeds"})
    make_turn(searches=[searched(0, "books", tags=7)])
    report = Report(7)

    assert report.topics() == [("Jazz", 3), ("1984", 1)]
    assert dict(report.places()) == {"United Kingdom": 2, "Leeds": 2, "Near the visitor": 1}
    assert dict(report.found_nothing()) == {
        "Jazz · Leeds": 1,
        "2030-03-05 · free: true, pinned to leeds": 1,
        "books · tags: 7": 1,
    }


def test_unanswered_questions_are_listed_until_staff_teach_them(db):
    dogs = Answer.objects.create(question="Can I bring my dog?", text="No.")
    for question in ("Parking?", "parking?", "bring dog"):
        make_turn(question, outcome="unanswered")
    make_turn("Private words", outcome="crisis")

    rows = [(row.question.lower(), row.times, row.nearest and row.nearest.id) for row in Report(7).unanswered()]
    assert rows == [("parking?", 2, None), ("bring dog", 1, dogs.pk)]

    Answer.objects.create(question="Is there a car park?", text="Yes.", phrasings="parking")
    assert [row.question for row in Report(7).unanswered()] == ["bring dog"]


def test_a_turn_that_died_with_its_process_becomes_a_failure(db):
    make_turn("Died", days_ago=1)
    make_turn("Under way")

    close_abandoned_turns()

    assert dict(Turn.objects.values_list("question", "outcome")) == {"Died": "failure", "Under way": ""}


def test_turns_stored_without_an_outcome_are_judged_by_their_transcripts(db):
    found = {"type": "events", "total": 0, "events": [], "arguments": {"search": "opera"}}
    make_turn("Opera?", reason="complete", frames=[found])
    make_turn("Jazz?", reason="complete", failure="HTTP 500")
    migration = import_module("chat.migrations.0006_outcomes_of_stored_turns")

    migration.judge_stored_turns(apps, connection.schema_editor())

    assert list(Turn.objects.order_by("id").values_list("outcome", "searches")) == [
        ("nothing", [searched(0, search="opera")]),
        ("failure", []),
    ]


@given(st.lists(st.tuples(st.integers(0, 10**10), st.integers(0, 50)), min_size=1, max_size=40))
def test_columns_stay_inside_their_chart(values):
    lower, upper = map(list, zip(*values, strict=True))
    chart = Chart("", [timezone.localdate()] * len(values), {"lower": lower, "upper": upper})

    assert sum(block.value for block in chart.blocks) == sum(lower + upper)
    assert all(block.y > -1e-9 and block.x + block.width < 100 for block in chart.blocks)


@pytest.mark.parametrize("days", ["7", "nonsense"])
def test_the_page_shows_failures_and_visitors_words_as_text(admin_client, days):
    assert admin_client.get(INSIGHTS).status_code == 200
    make_turn(
        "<i>Why</i>", searches=[searched(0, search="<b>")], outcome="failure", feedback=-1, failure="Incorrect API key"
    )

    page = admin_client.get(INSIGHTS, {"days": days}).text

    for shown in ("&lt;i&gt;Why", "<bdi>&lt;b&gt;</bdi>", "Incorrect API key", "<rect"):
        assert shown in page


def test_the_viewer_shows_tool_calls_and_the_cause_of_a_failure(admin_client):
    call = ToolCall("call_0", "event_search", '{"search": "jazz"}')
    messages = [Reply(calls=[call]).as_message(), tool_message(call, {"error": "no such <country>"})]
    turn = make_turn(messages=messages, reply="Sorry.", failure="HTTP 429: quota exceeded")

    page = admin_client.get(f"{CONVERSATIONS}{turn.conversation_id}/change/").text

    for shown in ("Jazz?", "event_search", "called by the model", "no such &lt;country&gt;", "quota exceeded"):
        assert shown in page


@pytest.mark.parametrize("query", [{"outcome": "failure"}, {"q": "opera"}])
def test_conversations_can_be_found(admin_client, query):
    make_turn("Jazz?")
    make_turn("Opera?", outcome="failure")

    assert [row.question for row in admin_client.get(CONVERSATIONS, query).context["cl"].result_list] == ["Opera?"]


def test_staff_need_the_permission_to_view_conversations(client, django_user_model):
    pages = [INSIGHTS, CONVERSATIONS, f"{CONVERSATIONS}{make_turn().conversation_id}/change/"]
    user = django_user_model.objects.create_user("staff", is_staff=True)
    client.force_login(user)
    assert [client.get(page).status_code for page in pages] == [403] * 3

    user.user_permissions.add(Permission.objects.get(codename="view_conversation"))
    assert [client.get(page).status_code for page in pages] == [200] * 3
