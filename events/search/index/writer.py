"""Writes documents as new segments. They stay unseen until a commit names them."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from whoosh.filedb.filestore import FileStorage

from events.search.index.arrays import Ints, offsets
from events.search.index.codec import (
    ARRAYS_EXT,
    MAX_DOCUMENTS,
    OWN_STEMS,
    SPELLINGS,
    ArrayCodec,
    ArraySegment,
    own_term,
    pack_postings,
)
from events.search.index.document import DATE_COLUMNS, DOCUMENT_COLUMNS, LABEL_KINDS, Document
from events.search.index.postings import InvertedText, Lexicon
from events.search.index.store import FIELDS, NAME
from events.search.text.analysis import letter_set
from events.search.text.compounds import spellings_of

# These bound the indexer's memory.
SEGMENT_DOCUMENTS = MAX_DOCUMENTS // 2
SEGMENT_DATES = 200_000
SEGMENT_CHARACTERS = 16_000_000
LEXICON_PIECES = 400_000

Arrays = dict[str, NDArray[Any]]


def write_segments(folder: Path, documents: Iterable[Document]) -> list[ArraySegment]:
    """An event's documents stay in one segment, unless they alone would fill half of it."""
    storage, lexicon = FileStorage(str(folder)).create(), Lexicon()
    segments: list[ArraySegment] = []
    try:
        for batch, full in _batches(documents):
            segments.append(ArraySegment(ArrayCodec(), NAME, doccount=len(batch)))
            segments[-1].full = full
            _write_segment(storage, segments[-1], batch, lexicon)
            if len(lexicon) > LEXICON_PIECES:
                lexicon = Lexicon()
    except BaseException:
        # The fault may be a full disk, which half a segment must not keep full.
        for path in [path for segment in segments for path in folder.glob(segment.make_filename(".*"))]:
            path.unlink(missing_ok=True)
        raise
    return segments


def _batches(documents: Iterable[Document]) -> Iterator[tuple[list[Document], bool]]:
    batch: list[Document] = []
    dates = characters = 0
    for document in documents:
        is_large = len(batch) >= SEGMENT_DOCUMENTS or dates >= SEGMENT_DATES or characters >= SEGMENT_CHARACTERS
        if len(batch) == MAX_DOCUMENTS or (is_large and document.columns[0] != batch[-1].columns[0]):
            yield batch, True
            batch, dates, characters = [], 0, 0
        batch.append(document)
        dates += len(document.dates)
        characters += sum(map(len, document.text))
    if batch:
        yield batch, False


def _write_segment(storage: FileStorage, segment: ArraySegment, documents: list[Document], lexicon: Lexicon) -> None:
    codec, folder = segment.codec(), Path(storage.folder)
    text = InvertedText([document.text for document in documents], lexicon)
    own_terms, spellings = _own_languages(documents, text)

    writer = codec.field_writer(storage, segment)
    for field, terms in ("key", _key_postings(documents)), ("text", text.terms()), (OWN_STEMS, own_terms):
        writer.start_field(field, FIELDS[field])
        for term in terms:
            writer.add_term(*term)
        writer.finish_field()
    writer.close()

    segment.arrays = {}
    with (folder / segment.make_filename(ARRAYS_EXT)).open("wb") as file:
        arrays = _document_arrays(documents) | _label_arrays(documents) | _word_arrays(text) | spellings
        for name, array in (arrays | {"term_filter": writer.term_filter()}).items():
            segment.arrays[name] = (array.dtype.str, len(array), file.tell())
            file.write(array.tobytes() + bytes(-array.nbytes % 8))
    segment.checksums = {
        extension: checksum(folder / segment.make_filename(extension))
        for extension in (codec.TERMS_EXT, codec.POSTS_EXT, ARRAYS_EXT)
    }


def checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
    return total


def _key_postings(documents: list[Document]) -> Iterator[tuple[str, NDArray[np.void]]]:
    docs_of = defaultdict(list)
    for number, document in enumerate(documents):
        for key in set(document.keys):
            docs_of[key].append(number)
    for key, docs in sorted(docs_of.items()):
        yield key, pack_postings(np.array(docs), 1)


def _own_languages(documents: list[Document], text: InvertedText) -> tuple[list[tuple[str, NDArray[np.void]]], Arrays]:
    """The terms in languages other than English, and for each language the words among which to seek compounds."""
    docs_of = defaultdict(list)
    for number, document in enumerate(documents):
        if document.language:
            docs_of[document.language].append(number)
    terms, arrays = [], {}
    for language, docs in sorted(docs_of.items()):
        words, stems = text.in_language(language, np.array(docs))
        terms += [(own_term(language, stem), postings) for stem, postings in stems]
        arrays[SPELLINGS + language] = np.frombuffer(spellings_of(language, words), np.uint8)
    return terms, arrays


def _document_arrays(documents: list[Document]) -> Arrays:
    dates = [date for document in documents for date in document.dates]
    tables = (
        np.array([document.columns for document in documents], DOCUMENT_COLUMNS),
        np.array([date.columns for date in dates], DATE_COLUMNS),
    )
    return {
        **{name: table[name] for table in tables for name in table.dtype.names or ()},
        "date_count": np.array([len(document.dates) for document in documents], np.int32),
        **_strings("rows", [document.row for document in documents]),
        **_strings("date_rows", [date.row for date in dates]),
    }


def _label_arrays(documents: list[Document]) -> Arrays:
    docs_of: dict[str, dict[str, list[int]]] = {kind: defaultdict(list) for kind in LABEL_KINDS}
    for number, document in enumerate(documents):
        for kind, name in document.labels:
            docs_of[kind][name].append(number)
    arrays: Arrays = {}
    for kind, unsorted in docs_of.items():
        lists = {name: unsorted[name] for name in sorted(unsorted)}
        starts = offsets([len(docs) for docs in lists.values()])
        arrays |= _listing(kind, list(lists), starts, np.fromiter(chain.from_iterable(lists.values()), np.int64))
    return arrays


def _word_arrays(text: InvertedText) -> Arrays:
    words, starts, docs = text.words()
    return {
        **_listing("words", words, starts, docs),
        "word_letters": np.fromiter(map(letter_set, words), np.uint32),
        "word_lengths": np.fromiter(map(len, words), np.int8),
        "doc_starts": text.doc_starts,
    }


def _listing(name: str, names: list[str], starts: Ints, docs: Ints) -> Arrays:
    return {
        **_strings(name, [each.encode() for each in names]),
        f"{name}.starts": starts,
        f"{name}.docs": docs.astype(np.uint16),
    }


def _strings(name: str, strings: Sequence[bytes]) -> Arrays:
    return {name: np.frombuffer(b"".join(strings), np.uint8), f"{name}.offsets": offsets(list(map(len, strings)))}
