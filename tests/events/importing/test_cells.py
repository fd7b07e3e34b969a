from datetime import date, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from events.importing.cells.moments import read_moment
from events.importing.cells.prices import read_price
from events.importing.cells.text import line, link, markdown
from events.importing.cells.where import PLACE_FIELDS, read_place
from events.importing.fields import EXPORT_FIELDS, FIELDS
from events.places import Surroundings
from eventsite.lib.downloads import csv_lines

DAYS = ["%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%d.%m.%y", "%d %B %Y", "%a, %d-%b-%Y", "%A, %B %d, %Y"]
TIMES = [" %H:%M", "T%H:%M:%S", " %I:%M %p", " at %I.%M%p"]


@given(st.datetimes(datetime(2000, 1, 1), datetime(2060, 1, 1)), st.sampled_from(DAYS), st.sampled_from(TIMES))
def test_usual_spellings_of_a_moment_are_read_back(moment, day, clock):
    moment = moment.replace(second=0, microsecond=0)
    assert read_moment(moment.strftime(day), lambda: True) == moment.date()
    assert read_moment(moment.strftime(day + clock), lambda: True) == moment


@pytest.mark.parametrize("text", ["25. März 2030", "25 mars 2030", "March 25th, 2030", "47567", "20300325"])
def test_other_spellings_of_a_day(text):
    assert read_moment(text, lambda: True) == date(2030, 3, 25)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("example.org/a b", "https://example.org/a%20b"),
        *(
            (text, "https://a.example/x")
            for text in (
                '<a href="https://a.example/x">Book</a>',
                "[Book](https://a.example/x)",
                '=HYPERLINK("https://a.example/x","Book")',
                "Book here: https://a.example/x",
            )
        ),
        ("HTTP:/example.org?a=1&amp;b=2", "http://example.org?a=1&b=2"),
        *((text, "") for text in ("javascript:alert(1)", "poster.jpg", "see website", "me@example.org")),
    ],
)
def test_links(text, expected):
    assert link(text) == expected


def test_a_line_loses_control_characters_but_not_those_that_join_emoji():
    assert line("\x1b[32mClay\x1b[0m\x07\n day 👩\u200d🎨") == "Clay day 👩\u200d🎨"


def test_html_becomes_markdown_and_text_that_mentions_a_tag_stays_text():
    assert markdown('<p>See <a href="https://a.example">us</a><br>at 7</p>') == "See [us](https://a.example)\nat 7"
    assert markdown("All about <canvas> &amp; R&notes") == "All about <canvas> & R&notes"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Free", {"price": "free", "price_note": ""}),
        ("1.234,50 €", {"price": "paid", "price_min": "1234.50", "price_max": "1234.50", "currency": "EUR"}),
        ("$5 - $10", {"price": "paid", "price_min": "5.00", "price_max": "10.00", "currency": "CAD"}),
        ("Donations welcome", {"price_note": "Donations welcome"}),
    ],
)
def test_prices(text, expected):
    assert read_price({"price": text}, "CA", str) == {name: value for name, value in expected.items() if value}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Town Hall, The Headrow, Leeds LS1 3AD, UK", ("Town Hall", "The Headrow", "LS1 3AD", "Leeds", "", "GB")),
        ("Kino\nHauptstraße 12\n10115 Berlin", ("Kino", "Hauptstraße 12", "10115", "Berlin", "", "DE")),
        ("Cambridge, MA", ("", "", "", "Cambridge", "MA", "US")),
        ("Hall, Didsbury, Manchester, UK", ("Hall", "Didsbury", "", "Manchester", "", "GB")),
        ("Club, Kreuzberg, Berlin", ("Club", "Kreuzberg", "", "Berlin", "", "DE")),
        ("Hall, Buffalo, New York 14201", ("Hall", "", "14201", "Buffalo", "New York", "US")),
        ("Germany", ("", "", "", "", "", "DE")),
        ("Library, Hall", ("Library", "Hall", "", "", "", "")),
        ("https://meet.example/room", ("", "", "", "", "", "")),
    ],
)
def test_a_place_on_one_line(text, expected):
    assert read_place((*[None] * (len(PLACE_FIELDS) - 1), text), False, Surroundings("UTC")).place[:6] == expected


ODD_VALUES = st.sampled_from(
    [
        *("", "-1", "0", "1e400", "nan", "٣", "²", "yes", "24:00", "P9999999D", "-PT1H", "&nbsp;", "İ", "x" * 600),
        *(
            "2030-03-31 02:30",
            "2998-12-31T23:00-12:00",
            "0001-01-01",
            "2030-03-31",
            "Europe/Berlin",
            "FREQ=HOURLY;COUNT=2",
        ),
    ]
) | st.text(max_size=8)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(sorted(FIELDS.keys() - EXPORT_FIELDS)), min_size=4, max_size=4), st.data())
def test_no_cell_gets_past_the_checks_to_break_the_database(load, fields, data):
    names = list(dict.fromkeys(["title", "start", *fields]))
    rows = [{"title": "A", "start": "2030-03-30 20:00", field: data.draw(ODD_VALUES)} for field in fields]
    rows.append({"title": "B", "start": "2030-03-30", **{field: data.draw(ODD_VALUES) for field in fields}})
    text = csv_lines([names, *([row.get(name, "") for name in names] for row in rows)])
    report = load(text, dry_run=True, day_first=True, mapping={name: name for name in names})
    assert sum(report.counts.values()) + report.bad_rows.count == report.rows
