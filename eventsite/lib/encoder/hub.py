"""Downloads a model from the Hugging Face hub, or from the mirror that `HF_ENDPOINT` names."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download, model_info
from tqdm import tqdm

from eventsite.lib.encoder.cache import digest
from eventsite.lib.encoder.conversion import CONFIG, POOLING, WEIGHTS
from eventsite.lib.encoder.states import UnusableModel
from eventsite.lib.encoder.tokens import SENTENCEPIECE, TOKENIZER

PATIENCE_SECONDS = 30
KNOWN_DIGESTS = {
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": {
        WEIGHTS: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        SENTENCEPIECE: "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865",
    },
}


def download(name: str, folder: Path, report_percent: Callable[[int], None]) -> None:
    class Progress(tqdm):
        def __init__(self, *, total: int | None = None, initial: int = 0, **options: Any) -> None:
            super().__init__(total=total, initial=initial, disable=True)

        def update(self, n: float = 1) -> None:
            self.n += n
            report_percent(int(100 * self.n / self.total) if self.total else 0)

    offered = {file.rfilename for file in model_info(name, timeout=PATIENCE_SECONDS).siblings or []}
    for file in {CONFIG, SENTENCEPIECE if SENTENCEPIECE in offered else TOKENIZER} | ({POOLING} & offered):
        hf_hub_download(name, file, local_dir=folder)
    hf_hub_download(name, WEIGHTS, local_dir=folder, tqdm_class=Progress)
    for file, known in KNOWN_DIGESTS.get(name, {}).items():
        if digest(folder / file) != known:
            raise UnusableModel(f"{file} arrived damaged")
