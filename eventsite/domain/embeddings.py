"""Vectors of texts that are in the database, stored beside them. A `kind` says whose texts they are."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

import numpy as np
from django.utils import timezone

from eventsite.lib import encoder
from eventsite.models import Embedding

UNUSED_KEPT_FOR = timedelta(days=7)  # An edit may be undone, and another host may be a little ahead.
KEYS_PER_QUERY = 2000


def vectors(kind: str, texts: Sequence[str]) -> encoder.Vectors:
    """A row for each of one or more texts. Those that are not stored yet are encoded and stored now."""
    keys = _keys(texts)
    stored = Embedding.objects.filter(kind=kind, key__in=keys).values_list("key", "vector")
    known = {bytes(key): bytes(vector) for key, vector in stored}
    if new := {key: text for key, text in zip(keys, texts, strict=True) if key not in known}:
        made = dict(zip(new, map(pack, encoder.encode(list(new.values()))), strict=True))
        rows = [Embedding(kind=kind, key=key, vector=vector) for key, vector in sorted(made.items())]
        Embedding.objects.bulk_create(rows, ignore_conflicts=True)
        known |= made
    return unpack([known[key] for key in keys])


def missing(kind: str, texts: Sequence[str]) -> set[str]:
    """The texts that would have to be encoded."""
    keys = _keys(texts)
    known = set(Embedding.objects.filter(kind=kind, key__in=keys).values_list("key", flat=True))
    return {text for key, text in zip(keys, texts, strict=True) if key not in known}


def prune(kind: str, texts_in_use: Iterable[str]) -> None:
    """Delete the vectors of other texts, and of other models."""
    old = Embedding.objects.filter(kind=kind, made_at__lt=timezone.now() - UNUSED_KEPT_FOR)
    unused = list(set(old.values_list("key", flat=True)).difference(_keys(texts_in_use)))
    for start in range(0, len(unused), KEYS_PER_QUERY):
        old.filter(key__in=unused[start : start + KEYS_PER_QUERY]).delete()


def pack(vector: encoder.Vectors) -> bytes:
    """A byte for each number, which keeps a cosine of 0.9999."""
    return bytes(np.rint(vector * (127 / np.abs(vector).max())).astype(np.int8))


def unpack(packed: Sequence[bytes]) -> encoder.Vectors:
    vectors = np.frombuffer(b"".join(packed), np.int8).reshape(len(packed), -1).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def _keys(texts: Iterable[str]) -> list[bytes]:
    if (status := encoder.status()).state is not encoder.State.READY:
        raise encoder.Unavailable
    return [status.key_of(text) for text in texts]
