"""Puts a language's phrases into the words of the one grammar: "samedi prochain" becomes "next saturday"."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise, product

from chat.builtin.languages.words import Role, Word, fold, is_han

_NOT_IN_A_WORD = "(?:(?<![!-~])|(?![!-~]))"  # Naming the Chinese characters would take far longer to compile.
_PLACEHOLDER = re.compile(r"\{([a-z]+)\}")
_LETTERS = r"(?:[a-z]|\[[a-z]+\]|(?<=[a-z?\]])\(\?:[a-z|?]+\))\??"
_END_OF_CLAUSE = r"(?= ?[.,?!;]|$)"


@dataclass(frozen=True)
class Entry:
    meaning: str
    """In which {1} stands for what the pattern's first group matched."""
    source: str
    role: Role = "grammar"


def spellings_in(source: str) -> Iterator[str]:
    """Roughly the words that a pattern matches: "gratuit[oa]s?" has four."""
    for word in re.finditer(f"(?:{_LETTERS})+", source):
        choices = []
        for part in re.findall(_LETTERS, word[0]):
            letters = re.findall("[a-z]+" if part[0] == "(" else "[a-z]", part)
            choices.append([*letters, ""] if part[-1] == "?" else letters)
        yield from map("".join, product(*choices))


class View:
    """Words as one string for patterns to match, with spaces between them except around Chinese characters."""

    def __init__(self, words: list[Word]) -> None:
        keys = [word.key for word in words]
        pieces = [key if is_han(key) or is_han(after) else f"{key} " for key, after in pairwise(keys)] + keys[-1:]
        self.text = "".join(pieces)
        self._starts = [0, *accumulate(map(len, pieces))]

    def find(self, wanted: re.Pattern[str]) -> Iterator[tuple[re.Match[str], range]]:
        for match in wanted.finditer(self.text):
            if match[0]:
                yield (
                    match,
                    range(bisect_right(self._starts, match.start()) - 1, bisect_left(self._starts, match.end())),
                )


class Glossary:
    def __init__(self, entries: list[Entry], hints: dict[str, str], names: dict[str, dict[str, str]]) -> None:
        """`names` has, for each placeholder such as {month}, the words that it matches and what they mean."""
        self._names = names
        self._choices = {kind: "|".join(map(re.escape, sorted(table, key=len)[::-1])) for kind, table in names.items()}
        self._choices["n"] = rf"\d{{1,4}}|{self._choices['n']}"
        self._entries = [(entry, self._compile(entry.source)) for entry in entries]
        self._hints = {name: self._compile(source) for name, source in hints.items()}

    def _compile(self, source: str) -> re.Pattern[str]:
        source = fold(re.sub(r"\s*\n\s*", "", source)).replace("{end}", _END_OF_CLAUSE)
        source = _PLACEHOLDER.sub(lambda at: f"(?P<{at[1]}_{at.start()}>{self._choices[at[1]]})", source)
        edge = (_NOT_IN_A_WORD, _NOT_IN_A_WORD) if any(map(is_han, source)) else (r"(?<!\S)", r"(?!\S)")
        return re.compile(f"{edge[0]}(?:{source}){edge[1]}")

    def hints(self, view: View) -> Iterator[tuple[str, range]]:
        return ((name, span) for name, wanted in self._hints.items() for _, span in view.find(wanted))

    def translations(self, view: View, words: list[Word]) -> dict[range, list[Word]]:
        """Where phrases overlap the longest wins, and then the first in the file."""
        found = [(span, entry, match) for entry, wanted in self._entries for match, span in view.find(wanted)]
        used: set[int] = set()
        translated = {}
        for span, entry, match in sorted(found, key=lambda each: -len(each[0])):
            if used.isdisjoint(span):
                used.update(span)
                meaning = entry.meaning.format("", *self._groups(match))
                whole = replace(words[span.start], end=words[span.stop - 1].end, role=entry.role)
                keys = meaning.split() if entry.role == "grammar" else [meaning]
                translated[span] = [replace(whole, key=key) for key in keys]
        return translated

    def _groups(self, match: re.Match[str]) -> Iterator[str]:
        """Those that matched something, with a placeholder's in the grammar's words."""
        tables = {number: self._names[name.partition("_")[0]] for name, number in match.re.groupindex.items()}
        return (tables.get(number, {}).get(text, text) for number, text in enumerate(match.groups(), 1) if text)
