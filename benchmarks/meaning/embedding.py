"""Encoding events' texts on one core, beside sentence-transformers with the same model and texts."""

import json
import subprocess
import time
from pathlib import Path

import numpy as np
from django.conf import settings

from benchmarks.search.corpus import Corpus
from benchmarks.support import print_table
from events.search.meaning.embedder import ENCODED_AT_ONCE
from events.search.meaning.texts import DESCRIPTION_READ, Source
from eventsite.lib import encoder


def measure(site, arguments):
    events = Corpus(arguments.corpus).events[: arguments.events]
    texts = [text for event in events for text in Source(event["title"], event["description"][:DESCRIPTION_READ]).texts]
    (site.folder / "texts.json").write_text(json.dumps(texts))
    encoder.encode(texts[:16])
    size, started = 2 * ENCODED_AT_ONCE, time.process_time()  # In the small batches that the embedder sends.
    ours = np.concatenate([encoder.encode(texts[start : start + size]) for start in range(0, len(texts), size)])
    seconds = time.process_time() - started

    script = Path(__file__).with_name("peer_encoder.py")
    command = [arguments.python, "-P", script, settings.MEANING_MODEL, site.folder / "texts.json", site.folder]
    lines = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    reference = np.load(site.folder / "float32.npy")
    rows = [["This site, int8", seconds, ours]]
    rows += [
        [f"sentence-transformers, {name}", float(taken), np.load(site.folder / f"{name}.npy")]
        for name, taken in map(str.split, lines)
    ]
    print_table(
        ["Encoder", "Events per CPU second", "This site is faster by", "Cosine to float32: mean", "Least"],
        [
            [name, f"{len(events) / taken:.1f}", f"{taken / seconds:.2f}x", *_cosines(vectors, reference)]
            for name, taken, vectors in rows
        ],
    )


def _cosines(vectors, reference):
    cosines = (vectors * reference).sum(axis=1)
    return f"{cosines.mean():.4f}", f"{cosines.min():.4f}"
