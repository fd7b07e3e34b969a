import pytest
from django.core.management import CommandError, call_command

from tests.events.importing.helpers import starts

TEXT = "Headline,Kick-off\nClay,04/09/2030\nKites,soon\n"
MAP = ["--map", "Headline=title", "--map", "Kick-off=start"]


@pytest.fixture
def run(db, tmp_path):
    (path := tmp_path / "spring.csv").write_text(TEXT)
    return lambda *arguments: call_command("import_events", path, *arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "--map COLUMN=FIELD"),
        (["--map", "Nope=title"], "no column called 'Nope'"),
        (["--map", "Headline=nope"], "no field called 'nope'"),
        (MAP, "--day-first or --month-first"),
        ([*MAP, "--day-first"], "1 of 2 rows"),
    ],
)
def test_a_refusal_says_what_to_do(run, arguments, message):
    with pytest.raises(CommandError, match=message):
        run(*arguments)
    assert starts() == []


def test_a_dry_run_shows_the_dates_and_the_real_one_lists_what_it_skipped(run, capsys):
    run(*MAP, "--month-first", "--skip-bad-rows", "--dry-run")
    assert "Clay | Tue 9 Apr 2030" in capsys.readouterr().out
    assert starts() == []
    run(*MAP, "--month-first", "--skip-bad-rows")
    assert "Skipped: Row 3 (Kites): 'soon' is not a date" in capsys.readouterr().err
    assert starts() == ["2030-04-09"]


def test_a_missing_file_is_named(db, tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*nowhere\.csv"):
        call_command("import_events", tmp_path / "nowhere.csv")
