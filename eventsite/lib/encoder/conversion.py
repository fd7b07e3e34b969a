"""Converts a sentence-transformers model for CTranslate2, in 8 bits. CTranslate2's own converter needs torch."""

import hashlib
import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from safetensors import safe_open

from eventsite.lib.encoder.cache import FORMAT, MANIFEST, Manifest, digest
from eventsite.lib.encoder.states import UnusableModel
from eventsite.lib.encoder.tokens import tokenizer_file

CONFIG, WEIGHTS, POOLING = "config.json", "model.safetensors", "1_Pooling/config.json"
MOST_TOKENS = 128


class _SpecWithoutWords(specs.TransformerEncoderModelSpec):
    """We pass ids, so the runtime need not hold a quarter of a million words."""

    def get_vocabulary_size(self) -> int:
        return 1


def convert(source: Path, target: Path) -> None:
    """The manifest comes last: without it, `target` counts as missing."""
    tokenizer = tokenizer_file(source)
    for needed in (source / CONFIG, source / WEIGHTS, tokenizer):
        if not needed.is_file():
            raise UnusableModel(f"{needed} is missing")
    config = json.loads((source / CONFIG).read_bytes())
    if (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu"):
        raise UnusableModel(f"only BERT models can be run, and this is {config.get('model_type')}")
    pooling = json.loads((source / POOLING).read_bytes()) if (source / POOLING).exists() else {}

    shutil.rmtree(target, ignore_errors=True)
    target.mkdir(parents=True)
    with safe_open(source / WEIGHTS, "numpy") as weights:
        spec = _spec(config, weights)
    spec.validate()
    spec.optimize("int8")
    spec.save(str(target))
    shutil.copyfile(tokenizer, target / tokenizer.name)
    manifest = Manifest(
        identity=hashlib.sha256(f"{FORMAT}{digest(source / WEIGHTS)}{digest(tokenizer)}".encode()).hexdigest()[:16],
        dimensions=config["hidden_size"],
        most_tokens=min(MOST_TOKENS, config["max_position_embeddings"]),
        pools_all_tokens=not pooling.get("pooling_mode_cls_token"),
        digests={file.name: digest(file) for file in target.iterdir()},
    )
    (target / MANIFEST).write_text(manifest.model_dump_json())


def _spec(config: dict[str, Any], weights: Any) -> Any:
    def joined(part: str, *names: str) -> Any:
        return np.concatenate([weights.get_tensor(f"{name}.{part}") for name in names], dtype=np.float32)

    def fill_linear(spec: Any, *names: str) -> None:
        spec.weight, spec.bias = joined("weight", *names), joined("bias", *names)

    def fill_norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = joined("weight", name), joined("bias", name)

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=specs.EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    words, token_types = encoder.embeddings
    words.weight = weights.get_tensor("embeddings.word_embeddings.weight").astype(np.float32, copy=False)
    token_types.weight = joined("weight", "embeddings.token_type_embeddings")
    encoder.position_encodings.encodings = joined("weight", "embeddings.position_embeddings")
    fill_norm(encoder.layernorm_embedding, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        name = f"encoder.layer.{number}"
        attention = layer.self_attention
        fill_linear(attention.linear[0], *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))
        fill_linear(attention.linear[1], f"{name}.attention.output.dense")
        fill_norm(attention.layer_norm, f"{name}.attention.output.LayerNorm")
        fill_linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        fill_linear(layer.ffn.linear_1, f"{name}.output.dense")
        fill_norm(layer.ffn.layer_norm, f"{name}.output.LayerNorm")

    spec = _SpecWithoutWords(encoder)
    spec.register_vocabulary(["<unk>"])
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    return spec
