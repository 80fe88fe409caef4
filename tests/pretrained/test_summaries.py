import json
import runpy
from pathlib import Path

import pytest

from syntagma.core.errors import FormatError, LanguageError
from syntagma.pretrained import Generator
from syntagma.summarize import steps, summarize

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

PAIRS = [("kucing suka ikan dan susu.", "kucing."), ("anjing menjaga rumah itu.", "anjing.")]


@pytest.fixture(scope="module")
def example():
    return runpy.run_path(Path(__file__).parents[2] / "examples/fine_tune_summarizer.py")


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """An invented T5, which spells with few letters and reads 64 pieces at a time."""
    folder = tmp_path_factory.mktemp("t5")
    words = [f"▁{word}" for text, _ in PAIRS for word in text[:-1].split()]
    pieces = ["<pad>", "</s>", "<unk>", *"▁.:AKabcdefghijklmnopqrstuvwxyz", *words, "▁summarize"]
    tokenizer = transformers.T5Tokenizer([(piece, -1.0) for piece in pieces], extra_ids=0)
    tokenizer.save_pretrained(folder)
    sizes = {"d_model": 32, "d_kv": 16, "d_ff": 32, "num_layers": 1, "num_heads": 2}
    config = transformers.T5Config(
        vocab_size=len(pieces), decoder_start_token_id=0, n_positions=64, **sizes
    )
    torch.manual_seed(0)
    transformers.T5ForConditionalGeneration(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def tuned(example, tiny, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tuned")
    longer = [(" ".join([text] * 7), summary) for text, summary in PAIRS]
    example["fine_tune"](PAIRS + longer, folder, tiny, epochs=80, rate=0.02)
    return folder


def test_a_tuned_model_writes_what_it_was_taught(tuned, monkeypatch):
    # So small a model is near the bound, and on which side depends on the processor.
    monkeypatch.setattr("syntagma.pretrained.decoding._TOLERANCE", 1.0)
    assert [summarize(text, model=tuned).text for text, _ in PAIRS] == ["Kucing.", "Anjing."]
    quick, exact = Generator.load(tuned), Generator.load(tuned, exact=True)
    assert not quick.is_exact
    texts = [PAIRS[0][0], "", PAIRS[1][0]]
    for model in (quick, exact):
        assert model.generate(texts, prefix="summarize: ", beams=2) == ["kucing.", "", "anjing."]
    assert not summarize(" ", model=quick)


def test_all_of_a_long_text_is_read(tuned):
    text = " ".join([PAIRS[0][0]] * 40)
    found = steps(text, model=tuned)
    assert sum(step.pieces for step in found if step.round == 1) == Generator.load(tuned).count(
        text
    )
    assert found[-1].round > found[-2].round >= 1


def test_training_goes_on_after_a_stop_to_the_same_weights(example, tiny, tmp_path, monkeypatch):
    def train(name):
        example["fine_tune"](PAIRS, tmp_path / name, tiny, epochs=3, batch=1, every=0)
        return (tmp_path / name / "model.safetensors").read_bytes()

    whole, calls, real = train("whole"), [], example["loss_of"]

    def stopping(*arguments):
        calls.append(1)
        if len(calls) == 4:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setitem(example["fine_tune"].__globals__, "loss_of", stopping)
    with pytest.raises(KeyboardInterrupt):
        train("stopped")
    assert train("stopped") == whole
    assert len(calls) == 7


def test_a_language_that_cannot_be_spelled_is_noticed(example, tiny, tuned, tmp_path):
    with pytest.raises(LanguageError, match="cannot spell"):
        example["fine_tune"]([("kucing suka ikan.", "बिल्ली")], tmp_path, tiny)
    with pytest.raises(LanguageError, match="cannot spell"):
        summarize("猫喜欢鱼。", model=tuned)
    with pytest.raises(LanguageError, match="only English"):
        summarize("猫喜欢鱼。", method="abstractive")


def test_pairs_are_read_and_long_texts_fitted(example, tiny, tmp_path):
    (tmp_path / "a.csv").write_text("Text;Summary\r\nkucing suka;kucing\r\n")
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": "kucing"}))
    assert example["read_pairs"](tmp_path / "a.csv") == [("kucing suka", "kucing")]
    with pytest.raises(FormatError, match="no summary"):
        example["read_pairs"](tmp_path / "a.jsonl")
    generator = Generator.load(tiny, exact=True)
    text = " ".join(f"Kucing suka {letter * 3}." for letter in "abcdefghijklmnopqrstuvwxyz")
    assert 0 < generator.count(example["fitted"](generator, "", text)) < 64 < generator.count(text)
