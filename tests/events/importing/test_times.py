"""Dates, times and headers as people write them, in each language."""

from datetime import UTC

import pytest

from events.importing.cells.when import SpanReader
from events.importing.errors import BadValue
from events.importing.fields import recognise
from tests.events.importing.helpers import problems, public_dates


def read(start="2030-05-03", **cells):
    span = SpanReader(lambda: True).span({"start": start, **cells}, UTC)
    ends = [span.start(UTC), span.end(UTC)]
    return " ".join(end.isoformat()[5:16] for end in ends if end).replace("05-03T", "")


TIMES = {
    "19:30": [
        "19.3",
        "19,30",
        "7.30pm",
        "7:30 p. m.",
        "A 19h30.",
        "um 19.30 Uhr",
        "ore 19:30",
        "19u30",
        "às 19h30",
        "a las 7:30 de la tarde",
        "晚上7点半",
        "下午七点三十分",
        "19：30",
        "7:30p-?",
        "7.30pm till late",
        "19:30 onwards",
        *("Doors 7.30pm", "7.30pm (doors 7pm)", "7 for 7.30pm", "Einlass 19 Uhr, Beginn 19:30 Uhr", "7.30pm sharp"),
    ],
    "19:00 21:00": [
        "7-9pm",
        "7pm-9",
        "19:00-9",
        "De 19h à 21h.",
        "19-21 Uhr",
        "von 19 bis 21 Uhr",
        "de 19 a 21 h",
        "dalle 19 alle 21",
        "das 19h às 21h",
        "van 19.00 tot 21.00 uur",
        "晚上7点到9点",
        "19:00~21:00",
        "7p – 9p",
    ],
    "21:00 05-04T01:00": ["9-1am", "9pm-1", "21h-1h", "21:00-1:00", "de 9 de la noche a 1"],
    "21:00 05-04T00:00": ["9-midnight", "9-12am", "21:00-24:00"],
    "09:00 17:00": ["9-5", "9a-5p", "9-5pm", "9am to 5", "9:00-17:00", "9.00-5.00"],
    "11:00 13:00": ["11-1pm", "11-1"],
    "14:00 16:00": ["2-4", "2:00-4:00", "2pm-4"],
    "12:00 14:00": ["noon-2", "12-2", "de midi à 14h"],
    "05:30 07:00": ["5:30-7:00", "05.30-07.00", "5.30-7am"],
    "20:00 05-04T10:00": ["20:00-10:00", "8pm-10am"],
    "05-03 05-03": ["All day", "all-day", "ganztägig", "全天", "Toute la journée", "TBC"],
}


@pytest.mark.parametrize(("text", "expected"), [(text, read) for read, texts in TIMES.items() for text in texts])
def test_a_time_is_read_as_an_ordinary_event(text, expected):
    assert read(start_time=text) == expected


STARTS = {
    "19:30": [
        "vendredi 3 mai 2030 à 19h30",
        "Freitag, den 3. Mai 2030, 19:30 Uhr",
        "3 maggio 2030 ore 19.30",
        "viernes, 3 de mayo de 2030 a las 19:30",
        "sexta-feira, 3 de maio de 2030 às 19h30",
        "vr 3 mei 2030 om 19.30 uur",
        "2030年5月3日 星期五 晚上7:30",
        "2030年5月3日（周五）19:30",
        "Fri, 03 May 2030 19:30:00 GMT",
    ],
    "05-03 05-05": [
        "du 3 au 5 mai 2030",
        "del 3 al 5 de mayo de 2030",
        "3. bis 5. Mai 2030",
        "dal 3 al 5 maggio 2030",
        "3 t/m 5 mei 2030",
        "2030年5月3日至5日",
        "03.05.2030 – 05.05.2030",
        "Fri 3 - Sun 5 May 2030",
    ],
    "19:00 21:00": ["3 mai 2030 de 19h à 21h", "2030-05-03 7-9pm", "2030年5月3日 19:00-21:00"],
}


@pytest.mark.parametrize(("text", "expected"), [(text, read) for read, texts in STARTS.items() for text in texts])
def test_a_start_is_read_in_each_language(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("start", "end", "expected"),
    [("12.30", "2.00", "12:30 14:00"), ("7.30", "9.30pm", "19:30 21:30"), ("2:00", "4:00", "02:00 04:00")],
)
def test_a_time_after_a_date_is_read_as_in_a_column_of_its_own(start, end, expected):
    assert read(f"03/05/2030 {start}", end=f"03/05/2030 {end}") == expected


@pytest.mark.parametrize("duration", ["120", "2 hours", "7200000"])
def test_a_duration_may_be_in_milliseconds(duration):
    assert read(start_time="10:00", duration=duration) == "10:00 12:00"


@pytest.mark.parametrize("text", ["19.75", "25:00", "evening", "7pm and 9pm"])
def test_what_is_no_time_is_refused(text):
    with pytest.raises(BadValue, match="is not a time"):
        read(start_time=text)


@pytest.mark.parametrize(
    "header",
    [
        "Nom de l'événement;Date de début;Heure de début;Date fin;Heure fin;Ville",
        "Título;Fecha de inicio;Hora de inicio;Fecha de fin;Hora fin;Ciudad",
        "Veranstaltung;Startdatum;Startzeit;Enddatum;Endzeit;Stadt",
        "Nome do evento;Data de início;Hora de início;Data de término;Hora de término;Cidade",
        "Titolo;Data di inizio;Ora inizio;Data fine;Ora di fine;Città",
        "Titel;Begindatum;Begintijd;Einddatum;Eindtijd;Plaats",
        "活动名称;开始日期;开始时间;结束日期;结束时间;城市",
    ],
)
def test_usual_headers_are_known(header):
    found = recognise(header.split(";"), lambda position, field: False)
    assert [found.get(at) for at in range(6)] == ["title", "start", "start_time", "end", "end_time", "city"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Titel;Datum;Von;Bis\nA;25.05.2030;19:00;21:00\n", ("2030-05-25T19:00", "2030-05-25T21:00")),
        ("标题,开始时间,结束时间\nA,2030-05-25 19:00,2030-05-25 21:00\n", ("2030-05-25T19:00", "2030-05-25T21:00")),
        ("title,start,end\nA,25/05/2030 0:00,26/05/2030 23:59\n", ("2030-05-25", "2030-05-26")),
        ("title,date,start time,end time\nA,2030-05-25,00:00:00,00:00:00\n", ("2030-05-25", "2030-05-25")),
        ("title,start\nA,2030-12-25 00:00\n", ("2030-12-25T00:00", "")),
        ("title,start\nA,2030-12-25 00:00:00\nB,2030-12-25 10:00:00\n", ("2030-12-25T00:00", "")),
        ("title,start,city\nA,2030-01-25T00:00:00Z,Toronto\n", ("2030-01-24T19:00", "")),
    ],
)
def test_a_columns_values_tell_what_it_holds(load, text, expected):
    assert problems(load(text).bad_rows) == []
    first = public_dates()[0]
    assert (first["start"][:16], (first["end"] or "")[:16]) == expected
