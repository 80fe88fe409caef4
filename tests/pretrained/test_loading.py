import json
import shutil
import sys

import numpy as np
import pytest

from syntagma import pretrained
from syntagma.core.errors import MissingExtraError, MissingResourceError, ModelError

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

PIECES = "[PAD] [UNK] [CLS] [SEP] [MASK] the dog ##s ran [ ] sep".split()


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """An invented BERT, which reads 16 pieces at a time."""
    folder = tmp_path_factory.mktemp("bert")
    sizes = {"hidden_size": 8, "intermediate_size": 8, "max_position_embeddings": 16}
    config = transformers.BertConfig(
        vocab_size=len(PIECES), num_hidden_layers=2, num_attention_heads=2, **sizes
    )
    torch.manual_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    transformers.BertTokenizer({p: i for i, p in enumerate(PIECES)}).save_pretrained(folder)
    return folder


@pytest.fixture
def folder(saved, tmp_path):
    return shutil.copytree(saved, tmp_path / "model")


def configure(folder, **changes):
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | changes))


def test_a_word_is_the_mean_of_its_pieces(saved):
    encoder = pretrained.Encoder.load(saved)
    with torch.no_grad():
        states = encoder.model(torch.tensor([[2, 5, 6, 7, 3]])).last_hidden_state[0].numpy()
    longer, short, empty = encoder.words([["dog"] * 9, ["The", "dogs"], []])
    assert short == pytest.approx(np.array([states[1], states[2:4].mean(0)]), abs=1e-5)
    assert (longer.shape, empty.shape) == ((9, 8), (0, 8))
    direction = states.mean(0) / np.linalg.norm(states.mean(0))
    assert encoder.texts(["the dogs", "ran"])[0] == pytest.approx(direction, abs=1e-5)


def test_long_input_is_not_cut_off_and_marks_stay_text(saved):
    encoder = pretrained.Encoder.load(str(saved))
    (vectors,) = encoder.words([["dogs"] * 100])
    assert np.abs(vectors).sum(axis=1).all()
    one, other, written, spaced = encoder.texts(
        ["the " * 99 + "dog", "the " * 99 + "ran", "[SEP]", "[ sep ]"]
    )
    assert (one != other).any()
    assert written == pytest.approx(spaced, abs=1e-6)


def test_pickled_weights_are_refused(folder):
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")
    with pytest.raises(ModelError, match="not safetensors"):
        pretrained.load(folder)
    (folder / "other.safetensors").touch()
    index = {"weight_map": {"a": "pytorch_model.bin"}}
    (folder / "model.safetensors.index.json").write_text(json.dumps(index))
    with pytest.raises(ModelError, match="not safetensors"):
        pretrained.load(folder)


def test_a_models_own_code_is_not_run(folder):
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w')")
    configure(folder, auto_map={"AutoModel": "own.Model", "AutoConfig": "own.Config"})
    assert type(pretrained.load(folder).model) is transformers.BertModel
    configure(folder, model_type="own")
    with pytest.raises(ModelError, match="never loaded"):
        pretrained.load(folder)
    assert not (folder / "ran").exists()


def test_what_is_missing_is_named(folder, tmp_path, monkeypatch):
    with pytest.raises(ModelError, match="would be random"):
        pretrained.load(folder, "answering")
    with pytest.raises(MissingResourceError, match="no such folder"):
        pretrained.load(tmp_path / "nowhere")
    (folder / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(ModelError, match="cannot load it"):
        pretrained.load(folder)
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(MissingExtraError, match=r"\[pretrained\]"):
        pretrained.load(folder)
