"""Answers from a table. A question that is already there gets the new answer, and nothing is deleted."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.utils.translation import gettext as _

from chat.answers.library import question_key
from chat.models.answers import Answer
from events.importing.cells.text import line as one_line
from events.importing.errors import ImportRefused
from events.importing.readers.header import HEADER_SEARCH_ROWS
from events.importing.readers.sheets import open_sheets
from events.importing.readers.table import Lines

MAX_ROWS = 5000
COLUMN_NAMES = {
    "question": "question, questions, q, faq, frage, pregunta, pergunta, domanda, vraag, 问题, 問題",
    "answer": "answer, answers, a, reply, réponse, antwort, respuesta, resposta, risposta, antwoord, 答案, 回答",
    "phrasings": "phrasings, phrasing, other ways to ask, alternative questions, variants",
}
_COLUMNS = {name: column for column, names in COLUMN_NAMES.items() for name in names.split(", ")}
_COLUMNS_BY_KEY = {question_key(name): column for name, column in _COLUMNS.items()}

Cells = dict[str, str]


@dataclass
class Report:
    counts: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)
    """One for each row that was left out."""

    def __str__(self) -> str:
        counts = Counter({**self.counts, "skipped": len(self.problems)})
        return _("Answers: %(added)d added, %(changed)d changed, %(same)d unchanged, %(skipped)d skipped.") % counts


def import_answers(path: Path) -> Report:
    """Raises `ImportRefused` if the file as a whole cannot be read."""
    rows = list(islice(_rows(path), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise ImportRefused(_("The file has more than %s rows. Split it into smaller ones.") % f"{MAX_ROWS:,}")
    report = Report()
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("LOCK chat_answer IN SHARE ROW EXCLUSIVE MODE")  # The same file may be sent twice at once.
        stored = {question_key(answer.question): answer for answer in Answer.objects.all()}
        given: dict[str, str] = {}
        for label, cells in rows:
            try:
                new = _answer_in(cells)
                key = question_key(new.question)
                if given.setdefault(key, new.text) != new.text:
                    raise ValidationError(_("An earlier row gives another answer to this question."))
                report.counts[_save(new, stored.setdefault(key, new))] += 1
            except ValidationError as error:
                report.problems.append(f"{label}: {' '.join(error.messages)}")
    return report


def _answer_in(cells: Cells) -> Answer:
    if "surplus" in cells:
        raise ValidationError(
            _("It has more cells than the header has columns. Put quotes around text with separators.")
        )
    answer = Answer(question=one_line(cells["question"]), text=cells["answer"])
    if not (question_key(answer.question) and answer.text):
        raise ValidationError(_("It needs both a question and an answer."))
    answer.phrasings = cells.get("phrasings", "").replace("|", "\n")
    answer.clean_fields()
    return answer


def _save(new: Answer, kept: Answer) -> str:
    before = (kept.text.splitlines(), kept.ways_to_ask)
    kept.text = new.text
    for phrasing in new.ways_to_ask[1:]:
        kept.add_phrasing(phrasing)
    if kept.pk and before == (kept.text.splitlines(), kept.ways_to_ask):
        return "same"
    change = "changed" if kept.pk else "added"
    kept.save()
    return change


def _rows(path: Path) -> Iterator[tuple[str, Cells]]:
    sheets = open_sheets(path, _COLUMNS)
    headers = {title: header for title, lines in sheets.items() if (header := _header(lines))}
    if not headers:
        raise ImportRefused(_("It needs a row that names the columns “question” and “answer”."))
    for title, (start, names) in headers.items():
        columns = _columns(names)
        for number, line in sheets[title]():
            texts = [re.sub(r"\r\n?", "\n", text).strip() for text in line]
            cells = {column: texts[at] if at < len(texts) else "" for column, at in columns.items()}
            if number > start and any(cells.values()) and line != names:
                if not title and any(texts[len(names) :]):
                    cells["surplus"] = "yes"
                label = _("Row %d") % number
                yield f"{title}, {label.lower()}" if len(headers) > 1 else label, cells


def _header(lines: Lines) -> tuple[int, list[str]] | None:
    filled = islice((line for line in lines() if any(line[1])), HEADER_SEARCH_ROWS)
    return next((line for line in filled if _columns(line[1]).keys() >= {"question", "answer"}), None)


def _columns(names: list[str]) -> dict[str, int]:
    """The first of each kind."""
    keys = reversed([*enumerate(question_key(name[:100]) for name in names)])
    return {_COLUMNS_BY_KEY[key]: at for at, key in keys if key in _COLUMNS_BY_KEY}
