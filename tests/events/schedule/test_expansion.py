from datetime import date, datetime, time, timedelta
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

import pytest
from dateutil.rrule import rrulestr
from hypothesis import given
from hypothesis import strategies as st

from events.schedule import MAX_DATES, Rule, ScheduleError, expand
from events.schedule.expansion import HORIZON, wall_start
from events.schedule.rule import FREQUENCIES, WEEKDAYS
from events.schedule.starts import starts
from events.span import Span

LONDON = ZoneInfo("Europe/London")
TODAY = date(2030, 1, 1)
FIRST = Span(TODAY, time(19, 30))

moments = st.datetimes(datetime(1990, 1, 1), datetime(2060, 1, 1)).map(lambda moment: moment.replace(microsecond=0))
zones = st.sampled_from(["Europe/London", "America/New_York", "Australia/Lord_Howe", "America/Santiago"]).map(ZoneInfo)


def part(name, values):
    return st.lists(st.sampled_from(list(values)), min_size=1, max_size=3).map(
        lambda chosen: f"{name}={','.join(map(str, chosen))}"
    )


def rules_of(frequency, *parts):
    return st.tuples(st.just(f"FREQ={frequency}"), st.integers(1, 5).map("INTERVAL={}".format), *parts).map(";".join)


days = part("BYDAY", WEEKDAYS)
nth_days = part("BYDAY", [f"{n}{day}" for n in (1, 2, 4, -1, -3) for day in WEEKDAYS])
months = part("BYMONTH", range(1, 13))
week_start = st.sampled_from(WEEKDAYS).map("WKST={}".format)
# Only rules that come to a date soon, because dateutil cannot be stopped.
rules = st.one_of(
    *(rules_of(frequency) for frequency in FREQUENCIES),
    rules_of("HOURLY", days, part("BYMINUTE", range(60))),
    rules_of("DAILY", months, part("BYHOUR", range(24))),
    rules_of("WEEKLY", days, week_start),
    rules_of("MONTHLY", days | nth_days | part("BYMONTHDAY", [1, 15, 28, -1, -9])),
    rules_of("MONTHLY", days, part("BYSETPOS", [1, 2, -1])),
    rules_of("YEARLY", months, days | nth_days),
    rules_of("YEARLY", nth_days | part("BYYEARDAY", [1, 60, 365, -1])),
    rules_of("YEARLY", part("BYWEEKNO", range(2, 51)), days, week_start),
)


@given(rules, moments)
def test_starts_are_those_that_dateutil_finds(rule, first):
    ours = starts(Rule.parse(rule, LONDON), first)

    assert list(islice(ours, 12)) == list(islice(rrulestr(rule, dtstart=first), 12))


@given(rules, moments, st.integers(1, 12))
def test_a_count_and_the_matching_until_give_the_same_dates_in_order(rule, start, count):
    first = Span.between(start, None, LONDON)

    spans = expand(f"{rule};COUNT={count}", first, LONDON, TODAY).spans

    assert (len(spans), spans[0]) == (count, first)
    assert all(wall_start(earlier) < wall_start(later) for earlier, later in pairwise(spans))
    assert expand(f"{rule};UNTIL={wall_start(spans[-1]):%Y%m%dT%H%M%S}", first, LONDON, TODAY).spans == spans


@given(zones, moments, st.integers(0, 600))
def test_the_wall_clock_holds_all_year_and_no_date_ends_before_it_starts(zone, start, minutes):
    first = Span.between(start.replace(fold=0), start + timedelta(minutes=minutes), zone)

    spans = expand("FREQ=WEEKLY;BYDAY=SA,SU;COUNT=106", first, zone, TODAY).spans

    assert {(span.start_time, span.end_time) for span in spans} == {(first.start_time, first.end_time)}
    assert len({span.begins_at(zone).utcoffset() for span in spans}) > 1 or start.year == 2015  # Chile kept one.
    assert all(span.over_at(zone).timestamp() >= span.begins_at(zone).timestamp() for span in spans)


def test_a_start_that_a_clock_change_skips_comes_an_hour_later():
    first = Span(date(2030, 3, 30), time(1, 30), date(2030, 3, 30), time(2))

    night = expand("FREQ=DAILY;COUNT=2", first, LONDON, TODAY).spans[1]

    assert night.start(LONDON).isoformat() == night.end(LONDON).isoformat() == "2030-03-31T02:30:00+01:00"


@pytest.mark.parametrize(
    ("rule", "first", "expected"),
    [
        ("FREQ=MONTHLY;COUNT=3", date(2030, 1, 31), ["2030-01-31", "2030-03-31", "2030-05-31"]),
        ("FREQ=YEARLY;COUNT=2", date(2028, 2, 29), ["2028-02-29", "2032-02-29"]),
        ("FREQ=DAILY;UNTIL=20300602", date(2030, 6, 1), ["2030-06-01", "2030-06-02"]),
        ("FREQ=DAILY;UNTIL=20300602T183000Z", date(2030, 6, 1), ["2030-06-01", "2030-06-02"]),
        ("FREQ=DAILY;UNTIL=20300602T182959Z", date(2030, 6, 1), ["2030-06-01"]),
        ("rrule:freq=weekly; byday=mo; count=2;", date(2030, 6, 1), ["2030-06-01", "2030-06-03"]),
    ],
)
def test_edges(rule, first, expected):
    spans = expand(rule, Span(first, time(19, 30)), LONDON, TODAY).spans

    assert [str(span.start_date) for span in spans] == expected


@pytest.mark.parametrize(("start", "reached"), [(date(2029, 1, 1), TODAY), (date(2040, 1, 1), date(2040, 1, 1))])
def test_an_endless_rule_runs_two_years_past_today_or_its_start(start, reached):
    spans, until = expand("FREQ=DAILY", Span(start), LONDON, TODAY)

    assert spans[-1].start_date == until == reached + HORIZON


def test_a_very_old_endless_rule_loses_its_oldest_dates():
    spans, until = expand("FREQ=DAILY", Span(date(1990, 1, 1)), LONDON, TODAY)

    assert (len(spans), spans[-1].start_date) == (MAX_DATES, until)


@pytest.mark.parametrize(
    "rule",
    [
        "",
        "FREQ=SOMETIMES",
        "FREQ=DAILY;INTERVAL=0",
        "FREQ=DAILY;COUNT=5001",
        "FREQ=DAILY;UNTIL=soon",
        "FREQ=SECONDLY",
        "FREQ=SECONDLY;BYMONTH=2;BYMONTHDAY=30",
        "FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30",
        "FREQ=YEARLY;INTERVAL=900;COUNT=1;COLOUR=RED",
    ],
)
def test_senseless_and_boundless_rules_are_refused(rule):
    with pytest.raises(ScheduleError):
        expand(rule, FIRST, LONDON, TODAY)


@given(
    st.sampled_from(FREQUENCIES),
    st.sampled_from(["INTERVAL", "UNTIL", "BYDAY", "BYMONTHDAY", "BYSETPOS", "BYSECOND", "WKST"]),
    st.text("0123456789-+,TZMO²", max_size=16),
)
def test_any_text_gives_dates_or_an_explanation(frequency, name, value):
    try:
        assert expand(f"FREQ={frequency};COUNT=2;{name}={value}", FIRST, LONDON, TODAY).spans[0] == FIRST
    except ScheduleError as error:
        assert str(error).endswith(".")  # noqa: PT017 - Either outcome is right.
