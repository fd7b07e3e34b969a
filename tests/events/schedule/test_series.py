from datetime import date, time, timedelta

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from events.models import Event, Occurrence, Recurrence
from events.models.changes import Change
from events.schedule import apply_recurrence, expand, roll_horizons
from events.schedule.edits import save_date, set_schedule
from events.schedule.expansion import HORIZON
from events.span import Span

pytestmark = pytest.mark.django_db
START = date(2090, 3, 7)

schedules = st.tuples(
    st.tuples(st.dates(START, START + timedelta(9)), st.sampled_from([None, time(10), time(19)])).map(
        lambda start: Span(*start)
    ),
    st.builds(
        "FREQ={};COUNT={}".format,
        st.sampled_from(["DAILY", "DAILY;BYHOUR=10,19", "WEEKLY", "WEEKLY;BYDAY=TU,TH"]),
        st.integers(1, 6),
    ),
)


def make_series(rule, first=None):
    event = Event.objects.create(title="Choir", time_zone="Europe/London", published=True)
    set_schedule(event, first or Span(START, time(19)), rule, None)
    return event


@settings(max_examples=40)
@given(st.lists(st.tuples(schedules, st.integers(0, 20), st.booleans()), min_size=2, max_size=4))
def test_through_any_edits_hand_changes_stay_and_the_other_dates_are_the_rules(edits):
    with transaction.atomic():
        event, cancelled, moved = make_series(""), set(), {}
        event.occurrences.all().delete()
        for number, ((first, rule), pick, cancel) in enumerate(edits):
            set_schedule(event, first, rule, None)

            rows = list(event.occurrences.all())
            assert {row.pk for row in rows if row.status == "cancelled"} == cancelled
            assert {row.pk: row.span for row in rows if row.moved} == moved
            ruled = set(expand(rule, first, event.zone, START).spans)
            assert {row.span for row in rows if row.pk not in {*cancelled, *moved}} <= ruled
            assert {span.start_date for span in ruled} <= {row.original_date for row in rows}
            assert len({row.span for row in rows}) == len(rows)

            row = rows[pick % len(rows)]
            if cancel:
                row.status = "cancelled"
                cancelled.add(row.pk)
            else:
                moved[row.pk] = Span(date(2091, 1, 1 + number))
            save_date(row, moved.get(row.pk, row.span))
        transaction.set_rollback(True)


def test_applying_an_unchanged_rule_touches_no_date():
    event = make_series("FREQ=WEEKLY;COUNT=9")
    changes = Change.objects.count()

    apply_recurrence(event)

    assert Change.objects.count() == changes


def test_the_horizon_rolls_on_and_leaves_earlier_dates_alone():
    endless, finite = make_series("FREQ=WEEKLY"), make_series("FREQ=WEEKLY;COUNT=2")
    endless.occurrences.filter(start_date=START).update(skipped=True)
    before = list(endless.occurrences.values())
    later = START + timedelta(weeks=10)

    roll_horizons(later)
    roll_horizons(later)

    after = list(endless.occurrences.values())
    assert after[:-10] == before
    assert (after[-1]["start_date"], after[-1]["start_time"]) == (before[-1]["start_date"] + timedelta(70), time(19))
    assert Recurrence.objects.get(event=endless).expanded_until == later + HORIZON
    assert finite.occurrences.count() == 2


def test_one_broken_rule_does_not_hold_up_the_others(caplog):
    broken, sound = make_series("FREQ=YEARLY"), make_series("FREQ=YEARLY")
    Recurrence.objects.filter(event=broken).update(rule="nonsense")

    roll_horizons(START.replace(year=2091))

    assert [Occurrence.objects.filter(event=event).count() for event in (broken, sound)] == [3, 4]
    assert "cannot be extended" in caplog.text
