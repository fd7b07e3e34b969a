from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from openpyxl import Workbook

from chat.models.answers import Answer

TWO = {"Is there a café?": "Yes, upstairs; it opens at 9.", "Dogs?": "No.\nSorry."}


@pytest.fixture
def run(db, tmp_path):
    def run(content):
        path = tmp_path / "answers"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        call_command("import_answers", path, stdout=(output := StringIO()))
        return output.getvalue().splitlines()

    return run


def stored():
    return dict(Answer.objects.values_list("question", "text"))


@pytest.mark.parametrize(
    "content",
    [
        'question,answer\nIs there a café?,"Yes, upstairs; it opens at 9."\nDogs?,"No.\nSorry."\n',
        '\ufeffOur FAQ;\r\n;\r\nANSWER ;Question\r\n"Yes, upstairs; it opens at 9.";Is there a café?\r\n;\r\n'
        '"No.\r\nSorry.";Dogs?\r\n',
        'Nr\tFrage\tAntwort\n1\tIs there a café?\tYes, upstairs; it opens at 9.\n2\tDogs?\t"No.\nSorry."'.encode(
            "utf-16"
        ),
    ],
)
def test_files_as_people_save_them(run, content):
    assert run(content) == ["Answers: 2 added, 0 changed, 0 unchanged, 0 skipped."]
    assert stored() == TWO


def test_a_workbook_without_its_notes_and_hidden_rows(run, tmp_path):
    workbook = Workbook()
    workbook.active.append(["Notes for staff"])
    sheet = workbook.create_sheet("FAQ")
    for row in [["Question", "Answer"], *TWO.items(), ["Door code?", "1234"]]:
        sheet.append(row)
    sheet.row_dimensions[4].hidden = True
    workbook.save(tmp_path / "saved.xlsx")

    run((tmp_path / "saved.xlsx").read_bytes())

    assert stored() == TWO


def test_importing_again_updates_and_keeps_what_staff_added(run):
    run("question,answer\nDogs?,No.\nCats?,No.\nFish?,No.")
    Answer.objects.filter(question="Dogs?").update(phrasings="Puppies?")

    report = run("question,answer,phrasings\ndogs,Yes.,Hounds?|puppies?\nCats?,No.,")

    assert report == ["Answers: 0 added, 1 changed, 1 unchanged, 0 skipped."]
    assert stored() == {"Dogs?": "Yes.", "Cats?": "No.", "Fish?": "No."}
    assert Answer.objects.get(question="Dogs?").ways_to_ask == ["Dogs?", "Puppies?", "Hounds?"]


def test_bad_rows_are_named_and_the_rest_are_kept(run):
    report = run(f"question,answer\nDogs?,No.\nCats?,\nDogs?,Yes.\nFish?,Yes, small ones\n{'x' * 501},No.")

    assert [line.partition(":")[0] for line in report[:-1]] == ["Row 3", "Row 4", "Row 5", "Row 6"]
    assert stored() == {"Dogs?": "No."}


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "names the columns"), ("title,start\nGig,today", "names the columns"), (b"PK\3\4broken", "CSV or XLSX")],
)
def test_other_files_are_refused(run, content, cause):
    with pytest.raises(CommandError, match=cause):
        run(content)
