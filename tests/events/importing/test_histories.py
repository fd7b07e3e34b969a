"""Random sequences of files and hand edits: none changes an event that it does not own, or drops a value unlisted."""

import json
import random
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import pytest

from events.importing import clashes
from events.importing.errors import SourceUnclear
from events.importing.undo import undo
from events.models import Event, Occurrence
from events.models.imports import ImportRun, Origin
from tests.events.importing.helpers import everything

TITLES = ["Storytime", "Chess Club", "Yoga", "Film Night", "Choir", "Poetry Slam"]
COLUMNS = ["title", "start", "venue", "city", "organiser", "description", "cancelled", "private"]


@dataclass
class Programme:
    """All number their rows from 1, call their file the same, and draw on the same few titles and times."""

    city: str
    organiser: str
    has_ids: bool
    rows: dict = field(default_factory=dict)
    events: set = field(default_factory=set)
    last_id: int = 0

    def change(self, dice):
        row = dice.choice(list(self.rows.values()))
        match dice.randrange(8):
            case 0:
                self.add(dice)
            case 1 if len(self.rows) > 1:
                del self.rows[dice.choice(list(self.rows))]
            case 2:
                row["start"] += timedelta(hours=dice.choice([1, 24, 168]))
            case 3:
                row["title"] = dice.choice([f"{row['title']} Extra", *TITLES])
            case 4:
                row["venue"] = dice.choice(["Library", "Town Hall"])
            case 5:
                row[dice.choice(["cancelled", "private"])] = dice.choice(["yes", "no"])
            case _:
                row["description"] = f"Text {dice.random():.6f}"

    def add(self, dice):
        self.last_id += 1
        start = datetime(2030, 3, dice.randint(1, 3), dice.choice([10, 19]))
        values = [dice.choice(TITLES), start, "Library", self.city, self.organiser, f"Row {self.last_id}", "no", "no"]
        self.rows[self.last_id] = dict(zip(COLUMNS, values, strict=True))

    def distinct_rows(self):
        return {(row["title"], row["start"], row["venue"]): (key, row) for key, row in self.rows.items()}.values()

    def text(self):
        lines = [["id", *COLUMNS], *([key, *row.values()] for key, row in self.distinct_rows())]
        return "".join(",".join(map(str, line[0 if self.has_ids else 1 :])) + "\n" for line in lines)


def edit_by_hand(dice, edits):
    event = dice.choice(Event.objects.order_by("pk"))
    if dice.random() < 0.3:
        Occurrence.objects.filter(event=event).update(start_time="08:15")
    else:
        name = dice.choice(["title", "description"])
        edits[event.pk, name] = f"Ours {dice.random():.6f}"
        Event.objects.filter(pk=event.pk).update(**{name: edits[event.pk, name]})


def imported(load, dice, programme):
    """As staff would: by its rows, and with answers if they are asked for."""
    before, options = everything(), {}
    if dice.random() < 0.3:
        options["source"] = programme.city + programme.organiser
    try:
        report = load(programme.text(), **options)
    except SourceUnclear as error:
        assert everything() == before
        report = load(programme.text(), **(options := {"source_id": error.sources[0].pk}))
    if report.unanswered:
        assert everything() == before
        report = load(programme.text(), **options, all_same=dice.random() < 0.5)
    assert report.is_written
    return report


def check_nothing_is_dropped(programme, report, edits):
    origins = Origin.objects.filter(source=report.source_id or 0)
    listed = {(each.event_id, each.difference.part) for each in clashes.open_clashes(origins.exclude(clashes=""))}
    events = Event.objects.filter(pk__in=origins.filter(has_left=False, withdrawn=False).values("event"))

    def shows(event, row):
        start = datetime.combine(*event.occurrences.get().span[:2])
        is_there = {
            "title": event.title == row["title"] or (event.pk, "title") in edits,
            "description": event.description == row["description"] or (event.pk, "description") in edits,
            "dates": start == row["start"] or start.minute == 15,
            "place": event.venue.name == row["venue"],
            "status": (event.status == "cancelled") == (row["cancelled"] == "yes"),
        }
        return all(is_shown or (event.pk, part) in listed for part, is_shown in is_there.items())

    for _key, row in programme.distinct_rows():
        assert row["private"] == "yes" or any(shows(event, row) for event in events), row


def check_clashes_are_reported(report, said_before, edits):
    """Where the source has changed a value that was edited here, the report has both."""
    reported = {(clash.event_id, *clash.difference) for clash in report.clashes}
    for (event, name), ours in edits.items():
        then, now = (said.get((report.source_id, event), {}).get(name) for said in (said_before, what_sources_say()))
        assert then is None or then == now or (event, name, ours, now) in reported


def what_sources_say():
    return {(row.source_id, row.event_id): json.loads(row.content)[0] for row in Origin.objects.all()}


@pytest.mark.parametrize("seed", range(10))
def test_any_history(load, seed):
    dice, edits = random.Random(seed), {}
    whose = [("Leeds", "Library"), ("York", "Library"), ("Leeds", "Bookshop")]
    programmes = [Programme(city, organiser, dice.random() < 0.5) for city, organiser in whose]
    for programme in programmes:
        for _row in range(dice.randint(1, 5)):
            programme.add(dice)

    for _step in range(12):
        if Event.objects.exists() and dice.random() < 0.6:
            edit_by_hand(dice, edits)
        programme = dice.choice(programmes)
        for _change in range(dice.randint(0, 3)):
            programme.change(dice)
        before, said_before = everything(), what_sources_say()

        report = imported(load, dice, programme)

        after = everything()
        programme.events |= after.keys() - before.keys()
        assert {pk for pk in before if after[pk] != before[pk]} <= programme.events
        assert all(after[pk][name] == value for (pk, name), value in edits.items())
        check_nothing_is_dropped(programme, report, edits)
        check_clashes_are_reported(report, said_before, edits)
        if report.run_id and dice.random() < 0.25:
            undo(ImportRun.objects.get(pk=report.run_id), None)
            assert everything() == before
        elif report.source_id:
            assert not load(programme.text(), source_id=report.source_id).has_changes
