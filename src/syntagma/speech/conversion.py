"""Whisper's published weights as an 8-bit CTranslate2 model, made once and with no PyTorch."""

import hashlib
import json
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from syntagma.core import cache
from syntagma.core.arrays import Numbers

FILES = ["config.json", "generation_config.json", "tokenizer.json", "model.safetensors"]


def converted(folder: Path) -> Path:
    """Return a folder that CTranslate2 can open: the one given, or else one in the cache."""
    if (folder / "model.bin").is_file():
        return folder
    stamps = [(folder.resolve(), s.st_size, s.st_mtime_ns) for s in _statuses(folder)]
    target = cache.folder() / f"whisper-{hashlib.sha256(repr(stamps).encode()).hexdigest()[:16]}"
    if not target.is_dir():
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(".part", dir=target.parent))
        try:
            _specification(folder).save(str(draft))
            draft.rename(target)
        except OSError:
            if not target.is_dir():  # Otherwise another process was first.
                raise
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return target


def _statuses(folder: Path) -> list[os.stat_result]:
    return [(folder / name).stat() for name in FILES]


def _specification(folder: Path) -> Any:
    from ctranslate2.specs import WhisperSpec
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    config, decoding = (json.loads((folder / name).read_bytes()) for name in FILES[:2])
    if config.get("model_type") != "whisper":
        raise ValueError(f"it is a {config.get('model_type')} model, not Whisper")
    weights = load_file(folder / "model.safetensors")
    parts = ("encoder", "decoder")
    spec = WhisperSpec(*(config[f"{p}_{n}"] for p in parts for n in ("layers", "attention_heads")))
    for part in parts:
        _set_stack(getattr(spec, part), weights, f"model.{part}")
    _set_linear(spec.encoder.conv1, weights, "model.encoder.conv1")
    _set_linear(spec.encoder.conv2, weights, "model.encoder.conv2")
    embeddings = spec.decoder.embeddings.weight = weights["model.decoder.embed_tokens.weight"]
    spec.decoder.projection.weight = weights.get("proj_out.weight", embeddings)

    numbers = Tokenizer.from_file(str(folder / "tokenizer.json")).get_vocab()
    times = (f"<|{0.02 * step:.2f}|>" for step in range(config["vocab_size"] - len(numbers)))
    spec.register_vocabulary([*sorted(numbers, key=numbers.__getitem__), *times])
    spec.config.suppress_ids = decoding.get("suppress_tokens") or []
    spec.config.suppress_ids_begin = decoding.get("begin_suppress_tokens") or []
    spec.config.lang_ids = sorted(decoding.get("lang_to_id", {}).values())
    spec.validate()
    spec.optimize(quantization="int8")
    return spec


def _set_stack(stack: Any, weights: dict[str, Numbers], name: str) -> None:
    def norm(owner: Any, key: str) -> None:
        owner.layer_norm.gamma = weights[f"{key}layer_norm.weight"]
        owner.layer_norm.beta = weights[f"{key}layer_norm.bias"]

    def attention(owner: Any, key: str, fused: list[str]) -> None:
        norm(owner, f"{key}_")
        for linear, names in zip(owner.linear, fused, strict=True):
            _set_linear(linear, weights, *(f"{key}.{each}_proj" for each in names.split()))

    stack.position_encodings.encodings = weights[f"{name}.embed_positions.weight"]
    norm(stack, f"{name}.")
    for number, layer in enumerate(stack.layer):
        key = f"{name}.layers.{number}"
        attention(layer.self_attention, f"{key}.self_attn", ["q k v", "out"])
        if name.endswith("decoder"):
            attention(layer.attention, f"{key}.encoder_attn", ["q", "k v", "out"])
        norm(layer.ffn, f"{key}.final_")
        _set_linear(layer.ffn.linear_0, weights, f"{key}.fc1")
        _set_linear(layer.ffn.linear_1, weights, f"{key}.fc2")


def _set_linear(linear: Any, weights: dict[str, Numbers], *keys: str) -> None:
    """Stack the layers that share an input. That of the keys has no bias."""
    own = {key: weights[f"{key}.weight"] for key in keys}
    linear.weight = np.concatenate([*own.values()])
    linear.bias = np.concatenate(
        [weights.get(f"{key}.bias", np.zeros(len(w), w.dtype)) for key, w in own.items()]
    )
