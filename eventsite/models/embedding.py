from collections.abc import Iterable, Sequence
from datetime import timedelta

import numpy as np
from django.db import models
from django.db.models.functions import Now
from django.utils import timezone

from eventsite.lib import encoder

UNUSED_KEPT_FOR = timedelta(days=7)  # An edit may be undone, and another host may be a little ahead.
KEYS_PER_QUERY = 2000


class EmbeddingManager(models.Manager["Embedding"]):
    def vectors(self, kind: str, texts: Sequence[str]) -> encoder.Vectors:
        """A row for each of one or more texts. Those that are not stored yet are encoded and stored now."""
        keys = _keys(texts)
        stored = self.filter(kind=kind, key__in=keys).values_list("key", "vector")
        known = {bytes(key): bytes(vector) for key, vector in stored}
        if new := {key: text for key, text in zip(keys, texts, strict=True) if key not in known}:
            made = dict(zip(new, map(pack, encoder.encode(list(new.values()))), strict=True))
            rows = [Embedding(kind=kind, key=key, vector=vector) for key, vector in sorted(made.items())]
            self.bulk_create(rows, ignore_conflicts=True)
            known |= made
        return unpack([known[key] for key in keys])

    def missing(self, kind: str, texts: Sequence[str]) -> set[str]:
        """The texts that would have to be encoded."""
        keys = _keys(texts)
        known = set(self.filter(kind=kind, key__in=keys).values_list("key", flat=True))
        return {text for key, text in zip(keys, texts, strict=True) if key not in known}

    def prune(self, kind: str, texts_in_use: Iterable[str]) -> None:
        """Delete the vectors of other texts, and of other models."""
        old = self.filter(kind=kind, made_at__lt=timezone.now() - UNUSED_KEPT_FOR)
        unused = list(set(old.values_list("key", flat=True)).difference(_keys(texts_in_use)))
        for start in range(0, len(unused), KEYS_PER_QUERY):
            old.filter(key__in=unused[start : start + KEYS_PER_QUERY]).delete()


class Embedding(models.Model):
    """A text's vector, under a hash of the model and the text, so that rebuilds, restores and other hosts reuse it."""

    pk = models.CompositePrimaryKey("kind", "key")
    kind = models.CharField(max_length=20)
    key = models.BinaryField()
    vector = models.BinaryField()
    made_at = models.DateTimeField(db_default=Now())

    objects = EmbeddingManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.kind} {self.key.hex()}"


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
