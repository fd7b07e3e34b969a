"""A Whoosh codec whose postings are plain arrays, which NumPy writes and reads without a loop.

Whoosh's own codec pickles postings one by one. The term dictionary, the segments and their deletions remain Whoosh's.
"""

import mmap
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from whoosh.codec.whoosh3 import W3Codec, W3FieldWriter, W3Segment, W3TermInfo
from whoosh.matching import ListMatcher
from whoosh.system import pack_ushort

Buffer = bytes | mmap.mmap
ARRAYS_EXT = ".arr"
MAX_DOCUMENTS = 2**16
"""In one segment: document numbers take two bytes."""


class StoredPostings(NamedTuple):
    docs: NDArray[np.uint16]
    impacts: NDArray[np.uint16]
    """How strongly each document has the term: BM25 without the term's rarity."""
    positions: NDArray[np.uint32]
    """Where the term stands, counting words from the start of the segment."""


def read_postings(buffer: Buffer, offset: int, length: int, count: int) -> StoredPostings:
    words = np.frombuffer(buffer, np.uint16, length // 2, offset)
    return StoredPostings(words[:count], words[count : 2 * count], words[2 * count :].view(np.uint32))


class ArrayFieldWriter(W3FieldWriter):
    def add_term(self, term: str, postings: StoredPostings) -> None:
        data = b"".join([array.data for array in postings])
        info = W3TermInfo(df=len(postings.docs))
        info.set_extent(self._postfile.tell(), len(data))
        self._postfile.write(data)
        self._tindex.add(pack_ushort(self._fieldid) + term.encode(), info.to_bytes())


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
        offset, (length,) = terminfo.extent()
        docs, impacts, _ = read_postings(dbfile.get(offset, length), 0, length, terminfo.doc_frequency())
        return ListMatcher(docs.tolist(), impacts.tolist(), format=format_, term=term, terminfo=terminfo)
