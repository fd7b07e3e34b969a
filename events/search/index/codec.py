"""A Whoosh codec whose postings are plain arrays, which NumPy writes and reads without a loop.

Whoosh's own codec pickles postings one by one. The term dictionary, the segments and their deletions remain Whoosh's.
"""

import zlib
from collections.abc import Iterable
from struct import Struct
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from whoosh.codec.whoosh3 import W3Codec, W3FieldWriter, W3Segment
from whoosh.filedb.filetables import OrderedHashReader
from whoosh.filedb.structfile import BufferFile
from whoosh.matching import ListMatcher
from whoosh.system import pack_ushort

ARRAYS_EXT = ".arr"
MAX_DOCUMENTS = 2**16
"""In one segment: document numbers take two bytes."""
POSTING = np.dtype([("doc", "<u2"), ("impact", "<u2")])
"""The impact is how strongly the document has the term: BM25 without the term's rarity."""
POSITION = np.dtype("<u4")
"""Where a term stands, counting words from the start of the segment. A term's positions follow its postings."""
_ENTRY = Struct("!5xI14xqi")
"""A term's entry as Whoosh's W3TermInfo packs it, with only its number of documents, its offset and its length."""
FILTER_SLOTS_PER_TERM = 16
OWN_STEMS = "word"
"""The field for the stems of words in their event's own language. Its terms have no positions."""
SPELLINGS = "spellings."
"""With a language after it, the name of an array of words. A segment has one for each of its other languages."""


def own_term(language: str, stem: str) -> str:
    return f"{language}:{stem}"


def pack_postings(docs: ArrayLike, impacts: ArrayLike) -> NDArray[np.void]:
    postings = np.empty(np.shape(docs), POSTING)
    postings["doc"], postings["impact"] = docs, impacts
    return postings


class ArrayFieldWriter(W3FieldWriter):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._hashes: list[int] = []
        self._written = self._postfile.tell()

    def term_filter(self) -> NDArray[np.bool_]:
        """Marks each term's hash. Most lookups are of absent terms, which it rules out at a tenth of the cost."""
        marks = np.zeros(FILTER_SLOTS_PER_TERM * len(self._hashes) + 1, bool)
        marks[np.array(self._hashes, np.int64) % len(marks)] = True
        return marks

    def add_term(self, term: str, postings: NDArray[np.void], positions: bytes = b"") -> None:
        data = postings.tobytes() + positions
        self._postfile.write(data)
        key = pack_ushort(self._fieldid) + term.encode()
        self._tindex.add(key, _ENTRY.pack(len(postings), self._written, len(data)))
        self._written += len(data)
        self._hashes.append(zlib.crc32(key))


class TermDictionary:
    """Reads Whoosh's term dictionary, but only the three numbers of an entry that locate a term's data."""

    def __init__(self, data: bytes, term_filter: memoryview) -> None:
        self._data, self._filter = data, term_filter
        self._table = OrderedHashReader(BufferFile(data), len(data))
        self._prefixes = {field: pack_ushort(number) for field, number in self._table.extras["fieldmap"].items()}

    def extents(self, field: str, terms: Iterable[str]) -> list[tuple[int, int, int]]:
        """For each term that is present: where its postings start, where its positions start, and where they end."""
        prefix, marks, found = self._prefixes[field], self._filter, []
        for term in terms:
            if marks[zlib.crc32(key := prefix + term.encode()) % len(marks)]:
                for place, _ in self._table.ranges_for_key(key):
                    documents, offset, length = _ENTRY.unpack_from(self._data, place)
                    found.append((offset, offset + documents * POSTING.itemsize, offset + length))
                    break
        return found


class ArraySegment(W3Segment):
    arrays: dict[str, tuple[str, int, int]]
    """The type, length and offset of each array in the file of arrays."""
    checksums: dict[str, int]
    full: bool
    """Whether it was cut off for its size, so that merging it would gain nothing."""

    def weight(self) -> int:
        """The work of writing it again, counted in documents."""
        return int(self.doc_count()) + (self.arrays["occurrence"][1] - int(self.doc_count_all())) // 8


class ArrayCodec(W3Codec):
    def field_writer(self, storage: Any, segment: ArraySegment) -> ArrayFieldWriter:
        return ArrayFieldWriter(self, storage, segment)

    def postings_reader(self, dbfile: Any, terminfo: Any, format_: Any, term: Any = None, scorer: Any = None) -> Any:
        """Lets Whoosh's own searcher read the index."""
        postings = np.frombuffer(dbfile.get(terminfo.extent()[0], terminfo.doc_frequency() * POSTING.itemsize), POSTING)
        return ListMatcher(postings["doc"].tolist(), postings["impact"].tolist(), format=format_, term=term)
