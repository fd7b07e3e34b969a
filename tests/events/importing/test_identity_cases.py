"""Files that lost or exposed events. The expected values are model-labelled."""

import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.events.importing.helpers import public_dates

FOLDER = Path(__file__).with_name("identity_cases")
CASES = json.loads((FOLDER / "expected.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=[case["file"] for case in CASES])
def test_the_command_gives_the_right_dates_and_the_same_again(db, settings, case):
    settings.TIME_ZONE = case["site_time_zone"]
    if first := case.get("import_first"):
        call_command("import_events", FOLDER / first)
    answer = []
    if case.get("may_ask"):
        before, answer = public_dates(), ["--same-events"]
        with pytest.raises(CommandError, match="--same-events"):
            call_command("import_events", FOLDER / case["file"])
        assert public_dates() == before

    for arguments in (answer, []):
        call_command("import_events", FOLDER / case["file"], *arguments)
        assert sorted(public_dates(), key=str) == sorted(case["expect"]["occurrences"], key=str)
