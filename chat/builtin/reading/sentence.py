"""A visitor's message in the grammar's words, from which each reader takes the ones it understands."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby

from chat.builtin.languages import ENGLISH, Language
from chat.builtin.languages.words import Role, Word

TAKEN = "_"
CLAUSE_REACH = 12
SENTENCE_ENDS = frozenset(["", ".", "?", "!"])
CLAUSE_ENDS = SENTENCE_ENDS | {",", ";", ":"}

_IMPERSONAL = ("it", "its", "that", "thats")
_CLAUSE_LINKS = CLAUSE_ENDS | {"and", "but", "so", "because"}
_NEGATION = re.compile(
    r"\bnot(?: (?:in|on|at|for|of|about|to|go|see|the|an?|any|more|this|near|every|too|anything|something|~))*$"
)


def pattern(source: str) -> re.Pattern[str]:
    """A regular expression for whole words' keys, with one space between them."""
    return re.compile(rf"(?<!\S)(?:{source})(?!\S)")


class Sentence:
    def __init__(self, source: str, words: list[Word], language: Language, chatter: Collection[str] = ()) -> None:
        self.source, self.language = source, language
        self.words, self.hints = language.translate(words)
        for word in self.words:
            word.role = "filler" if word.text in chatter else word.role
        self.places = range(len(self.words))
        self.is_shouted = source.isupper() and len(words) > 2
        self._view: str | None = None

    def __len__(self) -> int:
        return len(self.words)

    def key(self, index: int) -> str:
        """Empty beyond either end, and TAKEN for a word that was taken."""
        if index not in self.places:
            return ""
        return TAKEN if self.words[index].taken_as else self.words[index].key.replace(" ", "+")

    def taken_as(self, index: int) -> str | None:
        return self.words[index].taken_as if index in self.places else None

    def role(self, index: int) -> Role | None:
        return None if self.key(index) in ("", TAKEN) else self.words[index].role

    def is_content(self, index: int) -> bool:
        """Whether a word could be part of a topic or a name."""
        return self.role(index) == "content"

    def is_for_the_grammar(self, index: int) -> bool:
        """Spanish "mar" is not the grammar's word for March."""
        return self.language is ENGLISH or not self.is_content(index) or self.key(index)[0].isdigit()

    def is_hinted(self, hint: str, index: int) -> bool:
        return index in self.places and any(self.words[index].start in span for span in self.hints.get(hint, ()))

    def is_personal(self, span: range) -> bool:
        """Whether it speaks of the visitor or their people, and not just of "it"."""
        return any(self.is_hinted("speaker", at) and self.words[at].key not in _IMPERSONAL for at in span)

    def keys(self, span: range) -> str:
        return " ".join(map(self.key, span)).replace("+", " ") if len(span) == 1 else " ".join(map(self.key, span))

    def text(self, span: range) -> str:
        return " ".join(self.source[self.words[span.start].start : self.words[span.stop - 1].end].split())

    @property
    def view(self) -> str:
        if self._view is None:
            self._view = " ".join(map(self.key, self.places))
        return self._view

    def before(self, index: int) -> str:
        """The few keys that lead up to a word."""
        return " ".join(map(self.key, range(max(index - 8, 0), index)))

    def is_negated(self, span: range) -> bool:
        return bool(_NEGATION.search(self.before(span.start)))

    def is_capitalised(self, index: int) -> bool:
        """Whether a capital letter marks a name, which it does not at the start of a sentence."""
        if self.is_shouted or not self.language.capitals_mark_names or index not in self.places:
            return False
        return self.words[index].text[0].isupper() and self.key(index - 1) not in SENTENCE_ENDS

    def clause_before(self, index: int) -> range:
        start = index
        while start and self.words[start - 1].key not in CLAUSE_ENDS:
            start -= 1
        return range(start, index)

    def clause_around(self, span: range) -> range:
        """Here a conjunction ends a clause too, since people chatting leave out the commas."""
        start, stop = span.start, span.stop
        while start > max(span.start - CLAUSE_REACH, 0) and self.words[start - 1].key not in _CLAUSE_LINKS:
            start -= 1
        while stop < min(span.stop + CLAUSE_REACH, len(self)) and self.words[stop].key not in _CLAUSE_LINKS:
            stop += 1
        return range(start, stop)

    def respell(self, index: int, key: str, role: Role | None = None) -> None:
        word = self.words[index]
        word.key, word.role, self._view = key, role or word.role, None

    def take(self, span: range, role: str) -> None:
        for index in span:
            self.words[index].taken_as = role
        self._view = None

    def find(self, wanted: re.Pattern[str]) -> Iterator[tuple[re.Match[str], range]]:
        view = self.view
        for match in wanted.finditer(view):
            start = view.count(" ", 0, match.start())
            yield match, range(start, start + match[0].count(" ") + 1)

    def take_all(self, wanted: re.Pattern[str], role: str) -> re.Match[str] | None:
        """Takes every match and returns the last, since people correct themselves as they go."""
        last = None
        for match, span in self.find(wanted):
            self.take(span, role)
            last = match
        return last

    def take_phrase(self, name: str, role: str) -> range | None:
        """Likewise for one of the language's table of phrases."""
        last, key = None, f"@{name}"
        for index, word in enumerate(self.words):
            if word.key == key and not word.taken_as:
                self.take(last := range(index, index + 1), role)
        return last

    def spans_from(self, start: int, longest: int) -> Iterator[range]:
        """The runs of words not yet taken that begin at `start`, longest first."""
        stop = start
        while stop - start < longest and self.key(stop) not in SENTENCE_ENDS and self.key(stop)[0] not in (TAKEN, "@"):
            stop += 1
        return (range(start, end) for end in range(stop, start, -1))

    def parts(self) -> Iterator[tuple[str, str]]:
        for role, run in groupby(self.places, lambda index: self.words[index].taken_as or "filler"):
            indexes = list(run)
            if any(map(str.isalnum, text := self.text(range(indexes[0], indexes[-1] + 1)))):
                yield text, role
