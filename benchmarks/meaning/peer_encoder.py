"""For the Python that has sentence-transformers: MODEL TEXTS.json FOLDER. Saves vectors, and prints CPU seconds."""

import json
import sys
import time
from pathlib import Path

import numpy
import torch
from sentence_transformers import SentenceTransformer

torch.set_num_threads(1)
model, texts = SentenceTransformer(sys.argv[1], device="cpu"), json.loads(Path(sys.argv[2]).read_text())
quantized = torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear}, dtype=torch.qint8)
for name, variant in {"float32": model, "int8": quantized}.items():
    variant.encode(texts[:16])
    seconds = []
    for batch_size in (8, 32):
        started = time.process_time()
        vectors = variant.encode(texts, batch_size=batch_size, normalize_embeddings=True)
        seconds.append(time.process_time() - started)
    numpy.save(Path(sys.argv[3], f"{name}.npy"), vectors)
    print(name, min(seconds))
