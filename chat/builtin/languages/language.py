"""One language: what its folder holds, and what Babel and `holidays` know of it."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

from babel import Locale

from chat.builtin.languages.glossary import Entry, Glossary, View, spellings_in
from chat.builtin.languages.holiday_names import as_typed, holiday_key, holidays_of
from chat.builtin.languages.words import Role, Word, fold, is_han, keys_of

FILLER = "~"
"""The key of a word that means nothing to the grammar."""

_GRAMMAR = Locale("en")
_LISTS: tuple[Role, ...] = ("grammar", "filler", "background")

Hints = dict[str, list[range]]
"""Where in the text each hint was found, by character."""


class Language:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.code = folder.name
        self.locale = Locale.parse(self.code)

    def load(self, name: str) -> dict[str, Any]:
        return tomllib.loads((self.folder / f"{name}.toml").read_text(encoding="utf-8"))

    @cached_property
    def replies(self) -> dict[str, Any]:
        return self.load("replies")

    @cached_property
    def _data(self) -> dict[str, Any]:
        return self.load("words")

    @property
    def countries(self) -> list[str]:
        """Those whose holidays its speakers name."""
        return list(self._data["countries"])

    @property
    def capitals_mark_names(self) -> bool:
        return not self._data.get("capitalises_nouns")

    @cached_property
    def letters(self) -> frozenset[str]:
        return frozenset(str(self._data))

    def listed(self, name: str, key: str) -> bool:
        words, stems = self._lists.get(name, ((), ()))
        return key in words or key.startswith(stems)

    def role_of(self, key: str) -> Role:
        return next((role for role in _LISTS if self.listed(role, key)), "content")

    def knows(self, key: str) -> bool:
        if is_han(key):
            return bool(self._data.get("unspaced"))
        return key in self._vocabulary or self.role_of(key) != "content"

    def translate(self, words: list[Word]) -> tuple[list[Word], Hints]:
        """The words as the grammar knows them. One that the language's files do not have stays as content."""
        if letters := self._data.get("same_letters"):
            table = str.maketrans(*letters)
            words = [replace(word, key=word.key.translate(table)) for word in words]
        view, hints = View(words), Hints()
        hinted: set[int] = set()
        for name, span in self.glossary.hints(view):
            hints.setdefault(name, []).append(range(words[span.start].start, words[span.stop - 1].end))
            hinted.update(span)
        pieces = [[self._alone(word, index in hinted)] for index, word in enumerate(words)]
        for span, translated in self.glossary.translations(view, words).items():
            pieces[span.start : span.stop] = [translated, *[[]] * (len(span) - 1)]
        return list(_with_han_joined([word for piece in pieces for word in piece])), hints

    def _alone(self, word: Word, is_hinted: bool) -> Word:
        if word.role != "content":
            return replace(word)
        role = self.role_of(word.key)
        role = "filler" if is_hinted and role != "grammar" else role
        # Dutch "of" is not the grammar's "of".
        return replace(word, role=role, key=word.key if role == "content" or self is ENGLISH else FILLER)

    @cached_property
    def _lists(self) -> dict[str, tuple[frozenset[str], tuple[str, ...]]]:
        lists = {name: fold(text).split() for name, text in self._data["lists"].items()}
        return {
            name: (frozenset(words), tuple(word[:-1] for word in words if word.endswith("*")))
            for name, words in lists.items()
        }

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        """Roughly the words in its patterns, which spares compiling them to learn what language a message is in."""
        tables = ("words", "phrases", "topics", "hints", "holidays")
        sources = re.sub(
            r"\{\w+\}|\\\w|\[a-z\]\+\w*", " ", " ".join(each for name in tables for each in self._data[name].values())
        )
        names = [*self._numbers, *self._calendar("days", "wide"), *self._calendar("months", "wide")]
        return frozenset(spellings_in(fold(" ".join([sources, sources.replace(" ?", ""), *names]))))

    @cached_property
    def _numbers(self) -> dict[str, str]:
        """Each line counts from 1, and "50=fifty" skips ahead."""
        numbers: dict[str, str] = {}
        for name, ending in [("numbers", ""), ("ordinals", "th")]:
            value = 0
            for item in fold(self._data.get(name, "")).split():
                skip, _, spellings = item.rpartition("=")
                value = int(skip or value + 1)
                numbers |= {each.replace("-", " "): f"{value}{ending}" for each in spellings.split("/") if each}
        return numbers

    def _calendar(self, unit: str, *widths: str) -> dict[str, str]:
        english = getattr(_GRAMMAR, unit)["format"]["wide"]
        names = [getattr(self.locale, unit)["format"][width] for width in widths]
        return {_spelling(name): english[number].lower() for table in names for number, name in table.items()}

    @cached_property
    def glossary(self) -> Glossary:
        data = self._data
        entries = [
            *(Entry(f"@{name}", source) for name, source in data["phrases"].items()),
            *(Entry(meaning, source) for meaning, source in data["words"].items()),
            *(Entry(meaning, source, "content") for meaning, source in data["topics"].items()),
            *(Entry(holiday_key(name), source) for name, source in data["holidays"].items()),
        ]
        entries.append(Entry("{1}", "{name}"))
        official = {key for country in self.countries for key in holidays_of(country, date.today().year, self.code)}
        names = self._calendar("days", "wide") | self._calendar("months", "wide") if self is not ENGLISH else {}
        if not data.get("unspaced"):  # Chinese numerals are also parts of everyday words.
            names |= self._numbers
        placeholders = {
            "n": {name: value for name, value in self._numbers.items() if value.isdigit()},
            "nth": {name: value for name, value in self._numbers.items() if not value.isdigit()},
            "month": self._calendar("months", "wide", "abbreviated"),
            "weekday": self._calendar("days", "wide", *(["abbreviated"] if data.get("unspaced") else [])),
            "language": {_spelling(name): code for code, name in self.locale.languages.items() if len(code) == 2},
            "name": {as_typed(key): key for key in official} | names,
        }
        return Glossary(entries, data["hints"], placeholders)


def _spelling(name: str) -> str:
    keys = keys_of(name)
    return ("" if any(map(is_han, keys)) else " ").join(keys)


def _with_han_joined(words: list[Word]) -> Iterator[Word]:
    """The characters left between known phrases make up a name or a topic."""
    last = None
    for word in words:
        if last and is_han(last.key) and is_han(word.key):
            last.text, last.key, last.end = last.text + word.text, last.key + word.key, word.end
        else:
            yield (last := word)


LANGUAGES = {path.parent.name: Language(path.parent) for path in sorted(Path(__file__).parent.glob("*/words.toml"))}
ENGLISH = LANGUAGES["en"]
