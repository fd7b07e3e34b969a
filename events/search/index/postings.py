"""Turns documents' text into sorted postings, with array operations in place of a loop over words."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from events.search.index.arrays import Ints, ranges, run_starts
from events.search.index.codec import POSITION, pack_postings
from events.search.index.document import BREAK
from events.search.text.analysis import stem, words_of
from events.search.text.languages import respelt, stems_in

# BM25 for title, tags, place and description. Usual lengths are fixed, so that an event's impacts never go stale.
PLACE_WEIGHT = 300
FIELD_WEIGHTS = (2700, 900, PLACE_WEIGHT, 100)
USUAL_LENGTHS = (6, 3, 6, 90)
LENGTH_MATTERS = (0.5, 0.2, 0.0, 0.75)
SATURATION = 1.2
FIELDS = len(FIELD_WEIGHTS)
PLACE_FIELD = 2
GAP = 0


class Lexicon(dict[str, int]):
    """Numbers the pieces of text between spaces, and analyses each the first time it is seen."""

    def __init__(self) -> None:
        super().__init__({BREAK.strip(): 0})
        self.words = {"": GAP}
        self.piece_words = array("i", [GAP])
        self.piece_ends = array("i", [0, 1])

    def __missing__(self, piece: str) -> int:
        self.piece_words.extend([self.words.setdefault(word, len(self.words)) for word in words_of(piece)])
        self.piece_ends.append(len(self.piece_words))
        number = self[piece] = len(self)
        return number


class InvertedText:
    """Every word of a segment in one stream. A cell is one field of one document."""

    def __init__(self, texts: Sequence[Sequence[str]], lexicon: Lexicon) -> None:
        pieces, cell_ends = array("i"), [0]
        number_of = lexicon.__getitem__
        for text in texts:
            for field in text:
                pieces.fromlist(list(map(number_of, field.split())))
                pieces.append(0)
                cell_ends.append(len(pieces))

        piece_ends = np.array(lexicon.piece_ends)
        counts = np.diff(piece_ends)[pieces]
        stream = np.array(lexicon.piece_words)[ranges(piece_ends[pieces], counts)]
        cell_starts = np.concatenate([[0], counts.cumsum()])[cell_ends]
        self.doc_starts = cell_starts[::FIELDS]
        self._cells = np.repeat(np.arange(len(cell_ends) - 1, dtype=np.int32), np.diff(cell_starts))
        self._positions = np.flatnonzero(stream != GAP)
        self._stream = stream[self._positions]
        lengths = np.bincount(self._cells[self._positions], minlength=len(cell_ends) - 1).reshape(-1, FIELDS)
        matters = np.array(LENGTH_MATTERS)
        self._damping = (SATURATION * (1 - matters + matters * (lengths / USUAL_LENGTHS))).ravel()
        self._all_words = list(lexicon.words)
        self._used = np.flatnonzero(np.bincount(self._stream))
        self._words = [self._all_words[number] for number in self._used.tolist()]

    def terms(self) -> Iterator[tuple[str, NDArray[np.void], bytes]]:
        """Each English stem in order, with its postings and positions."""
        stems, terms, positions = _sorted(list(map(stem, self._words)), self._used, self._stream, self._positions)
        spans = pairwise(terms.searchsorted(np.arange(len(stems) + 1)).tolist())
        short_positions = positions.astype(POSITION)
        for term, postings, (start, stop) in zip(stems, self._postings(terms, positions), spans, strict=True):
            yield term, postings, short_positions[start:stop].tobytes()

    def in_language(self, language: str, docs: Ints) -> tuple[list[str], Iterator[tuple[str, NDArray[np.void]]]]:
        """The respelt words of some documents, and each of their stems in order with its postings.

        The names of places are left out: Hamburg is no compound of Burg.
        """
        first, end = self._positions.searchsorted([self.doc_starts[docs], self.doc_starts[docs + 1]])
        chosen = ranges(first, end - first)
        chosen = chosen[self._cells[self._positions[chosen]] % FIELDS != PLACE_FIELD]
        stream = self._stream[chosen]
        used = np.flatnonzero(np.bincount(stream))
        words = [respelt(language, self._all_words[number]) for number in used.tolist()]
        stems, terms, positions = _sorted(stems_in(language, words), used, stream, self._positions[chosen])
        return words, zip(stems, self._postings(terms, positions), strict=True)

    def words(self) -> tuple[list[str], Ints, Ints]:
        """The words as they are spelt, in order; where each one's documents start; and those documents."""
        words, numbers, docs = _sorted(self._words, self._used, self._stream, self._cells[self._positions] // FIELDS)
        distinct = run_starts(numbers, docs)
        return words, numbers[distinct].searchsorted(np.arange(len(words) + 1)), docs[distinct]

    def _postings(self, terms: Ints, positions: Ints) -> Iterator[NDArray[np.void]]:
        """Those of each term in turn, from pairs of a term and a position that are sorted by both."""
        if not terms.size:
            return
        cells = self._cells[positions]
        in_cell = run_starts(terms, cells)
        impacts = self._impacts(cells[in_cell], np.diff(in_cell, append=len(cells)))
        cell_terms, docs = terms[in_cell], cells[in_cell] // FIELDS
        in_doc = run_starts(cell_terms, docs)
        postings = pack_postings(docs[in_doc], np.add.reduceat(impacts, in_doc))
        for first, end in pairwise([*run_starts(cell_terms[in_doc]).tolist(), len(postings)]):
            yield postings[first:end]

    def _impacts(self, cells: NDArray[np.int32], frequencies: Ints) -> NDArray[np.float64]:
        weights = np.array(FIELD_WEIGHTS)[cells % FIELDS]
        impacts: NDArray[np.float64] = np.rint(
            weights * (SATURATION + 1) * frequencies / (frequencies + self._damping[cells])
        )
        return impacts


def _sorted(name_of_word: list[str], used: Ints, stream: Ints, values: NDArray[Any]) -> tuple[list[str], Ints, Ints]:
    """Sort a value for each word of a stream by the word's name, which is given for each word that is `used`.

    Gives the names in order, and each value with its name's number.
    """
    names = sorted(set(name_of_word))
    number_of = {name: number for number, name in enumerate(names)}
    numbers = np.zeros(used.max(initial=0) + 1, np.int64)
    numbers[used] = [number_of[name] << 32 for name in name_of_word]
    pairs = numbers[stream] | values
    pairs.sort()
    return names, (pairs >> 32).astype(np.int32), pairs.astype(np.int32)
