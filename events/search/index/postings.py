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

# BM25 for title, tags, place and description. Usual lengths are fixed, so that an event's impacts never go stale.
PLACE_WEIGHT = 300
FIELD_WEIGHTS = (2700, 900, PLACE_WEIGHT, 100)
USUAL_LENGTHS = (6, 3, 6, 90)
LENGTH_MATTERS = (0.5, 0.2, 0.0, 0.75)
SATURATION = 1.2
FIELDS = len(FIELD_WEIGHTS)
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
        self._lengths = np.bincount(self._cells[self._positions], minlength=len(cell_ends) - 1)
        all_words = list(lexicon.words)
        self._used = np.flatnonzero(np.bincount(self._stream))
        self._words = [all_words[number] for number in self._used.tolist()]

    def terms(self) -> Iterator[tuple[str, NDArray[np.void], bytes]]:
        """Each stem in order, with its postings and positions."""
        stems, terms, positions = self._sorted([stem(word) for word in self._words], self._positions)
        if not stems:
            return
        cells = self._cells[positions]
        in_cell = run_starts(terms, cells)
        impacts = self._impacts(cells[in_cell], np.diff(in_cell, append=len(cells)))
        cell_terms, docs = terms[in_cell], cells[in_cell] // FIELDS
        in_doc = run_starts(cell_terms, docs)
        postings = pack_postings(docs[in_doc], np.add.reduceat(impacts, in_doc))
        short_positions = positions.astype(POSITION)

        numbers = np.arange(len(stems) + 1)
        doc_spans = pairwise(cell_terms[in_doc].searchsorted(numbers).tolist())
        position_spans = pairwise(terms.searchsorted(numbers).tolist())
        for term, (first, end), (start, stop) in zip(stems, doc_spans, position_spans, strict=True):
            yield term, postings[first:end], short_positions[start:stop].tobytes()

    def words(self) -> tuple[list[str], Ints, Ints]:
        """The words as they are spelt, in order; where each one's documents start; and those documents."""
        words, numbers, docs = self._sorted(self._words, self._cells[self._positions] // FIELDS)
        distinct = run_starts(numbers, docs)
        return words, numbers[distinct].searchsorted(np.arange(len(words) + 1)), docs[distinct]

    def _sorted(self, name_of_word: list[str], values: NDArray[Any]) -> tuple[list[str], Ints, Ints]:
        """Sort the stream's values by name, giving the names, and each value with its name's number."""
        names = sorted(set(name_of_word))
        number_of = {name: number for number, name in enumerate(names)}
        numbers = np.zeros(self._used.max(initial=0) + 1, np.int64)
        numbers[self._used] = [number_of[name] << 32 for name in name_of_word]
        pairs = numbers[self._stream] | values
        pairs.sort()
        return names, (pairs >> 32).astype(np.int32), pairs.astype(np.int32)

    def _impacts(self, cells: NDArray[np.int32], frequencies: Ints) -> NDArray[np.float64]:
        matters = np.array(LENGTH_MATTERS)
        relative_lengths = self._lengths.reshape(-1, FIELDS) / USUAL_LENGTHS
        damping = (SATURATION * (1 - matters + matters * relative_lengths)).ravel()
        weights = np.array(FIELD_WEIGHTS)[cells % FIELDS]
        impacts: NDArray[np.float64] = np.rint(
            weights * (SATURATION + 1) * frequencies / (frequencies + damping[cells])
        )
        return impacts
