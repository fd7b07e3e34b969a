import uuid
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from chat.admin.insights.charts import Chart
from chat.admin.insights.report import Day, Report
from chat.core.messages import Reply, ToolCall, tool_message
from chat.models import Conversation, Turn

INSIGHTS = "/admin/chat/insights/"
CONVERSATIONS = "/admin/chat/conversation/"


def make_turn(question="Jazz?", *, days_ago=0, **fields):
    conversation = Conversation.objects.create(token_hash=uuid.uuid4().hex, agent="events")
    asked = timezone.now() - timedelta(days=days_ago)
    return Turn.objects.create(conversation=conversation, number=1, question=question, started_at=asked, **fields)


def test_each_day_is_summed_and_quiet_days_are_kept(db):
    make_turn(found=3, feedback=1, prompt_tokens=100, completion_tokens=20, first_word_ms=100)
    make_turn(found=0, search={}, feedback=-1, failure="HTTP 401", first_word_ms=300)
    make_turn("")
    make_turn(days_ago=2)
    make_turn(days_ago=3)
    today = timezone.localdate()

    assert Report(3).days() == [
        Day(today - timedelta(days=2), questions=1),
        Day(today - timedelta(days=1)),
        Day(today, 2, 2, 1, 1, 1, 1, tokens_read=100, tokens_written=20, median_first_word_ms=200),
    ]


def test_rankings_join_spellings_and_leave_out_visitors_coordinates(db):
    make_turn(search={"search": "jazz", "country": "UK"}, found=2)
    make_turn(search={"search": "jazz", "tags": ["Jazz"], "country": "GB"}, found=2)
    make_turn(search={"search": "1984", "near": "53.80,-1.55"}, found=1)
    make_turn(search={"any_tags": ["Jazz"], "locality": "Leeds", "country": "GB", "limit": 5}, found=0)
    make_turn(search={"locality": "leeds", "date_from": "2030-03-05", "date_to": "2030-03-05", "free": True}, found=0)
    make_turn(search={"tags": 7, "near": {"of": "another API"}}, found=0)
    report = Report(7)

    assert report.topics() == [("Jazz", 3), ("1984", 1)]
    assert dict(report.places()) == {"United Kingdom": 2, "Leeds": 2, "Near the visitor": 1}
    assert dict(report.found_nothing()) == {"Jazz · Leeds": 1, "leeds · 2030-03-05 · free: true": 1}


@given(st.lists(st.tuples(st.integers(0, 10**10), st.integers(0, 50)), min_size=1, max_size=40))
def test_columns_stay_inside_their_chart(values):
    lower, upper = map(list, zip(*values, strict=True))
    chart = Chart("", [timezone.localdate()] * len(values), {"lower": lower, "upper": upper})

    assert sum(block.value for block in chart.blocks) == sum(lower + upper)
    assert all(block.y > -1e-9 and block.x + block.width < 100 for block in chart.blocks)


@pytest.mark.parametrize("days", ["7", "nonsense"])
def test_the_page_shows_failures_and_visitors_words_as_text(admin_client, days):
    assert admin_client.get(INSIGHTS).status_code == 200
    make_turn("<i>Why</i>", search={"search": "<b>"}, found=0, feedback=-1, failure="Incorrect API key")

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
    make_turn("Opera?", failure="HTTP 500")

    assert [row.question for row in admin_client.get(CONVERSATIONS, query).context["cl"].result_list] == ["Opera?"]


def test_staff_need_the_permission_to_view_conversations(client, django_user_model):
    pages = [INSIGHTS, CONVERSATIONS, f"{CONVERSATIONS}{make_turn().conversation_id}/change/"]
    user = django_user_model.objects.create_user("staff", is_staff=True)
    client.force_login(user)
    assert [client.get(page).status_code for page in pages] == [403] * 3

    user.user_permissions.add(Permission.objects.get(codename="view_conversation"))
    assert [client.get(page).status_code for page in pages] == [200] * 3
