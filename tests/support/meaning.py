"""The real model, for tests that ask for it. The first to do so on a machine fetches it into the cache folder."""

import json
from string import ascii_lowercase

import numpy as np
import pytest
from django.test import override_settings
from safetensors.numpy import save_file

from eventsite.lib import encoder
from eventsite.lib.encoder import cache
from eventsite.settings import DEFAULT_MEANING_MODEL

MODEL = DEFAULT_MEANING_MODEL


@pytest.fixture
def meaning():
    """Switch the model on in the test's own process."""
    with override_settings(MEANING_MODEL=MODEL):
        assert encoder.is_ready(), encoder.status().fault
        yield


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """An empty cache folder for models and vectors."""
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


def make_tiny_model(folder, seed=0):
    """The files of a BERT with random weights and a vocabulary of letters, as the hub would hold them."""
    width, random = 32, np.random.default_rng(seed)
    words = ["[UNK]", "[CLS]", "[SEP]", *ascii_lowercase, *(f"##{letter}" for letter in ascii_lowercase)]
    rows = {"word": len(words), "position": 64, "token_type": 2}
    shapes = {f"embeddings.{name}_embeddings.weight": (count, width) for name, count in rows.items()}
    dense = ["self.query", "self.key", "self.value", "output.dense"]
    for name in [*(f"attention.{each}" for each in dense), "intermediate.dense", "output.dense"]:
        shapes |= {f"encoder.layer.0.{name}.weight": (width, width), f"encoder.layer.0.{name}.bias": width}
    for name in ["embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"]:
        shapes |= {f"{name}.LayerNorm.weight": width, f"{name}.LayerNorm.bias": width}
    config = {"model_type": "bert", "hidden_act": "gelu", "hidden_size": width, "layer_norm_eps": 1e-12}
    config |= {"num_hidden_layers": 1, "num_attention_heads": 2, "max_position_embeddings": rows["position"]}
    pieces = {"unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100}
    tokenizer = {
        "version": "1.0",
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {"type": "WordPiece", "vocab": {word: number for number, word in enumerate(words)}, **pieces},
    }
    folder.mkdir(exist_ok=True)
    weights = {name: random.standard_normal(shape, np.float32) for name, shape in shapes.items()}
    save_file(weights, folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return folder
