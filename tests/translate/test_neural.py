import io
import json
import os

import pytest

from syntagma.core.errors import ArgumentError, LanguageError
from syntagma.translate import NeuralTranslator
from syntagma.translate.neural import DEFAULT_MODEL


@pytest.fixture(scope="module")
def german():
    hub = pytest.importorskip("huggingface_hub")
    pytest.importorskip("transformers")
    is_here = isinstance(hub.try_to_load_from_cache(DEFAULT_MODEL, "model.safetensors"), str)
    if not (is_here or os.environ.get("SYNTAGMA_NO_SKIPS")):
        pytest.skip(f"fetch {DEFAULT_MODEL} from the Hugging Face hub")
    return NeuralTranslator.load(target="German")


def test_paragraphs_are_kept(german):
    found = german.translate("The house is small. " * 200 + "\n\n42\n\nThe house\nis small.\n")
    assert found == "Das Haus ist klein. " * 200 + "\n\n42\n\nDas Haus ist klein.\n"


def test_words_that_the_model_cannot_spell(german):
    found = german.translate("Mr. Muñoz lives in 北京.")
    assert "Muñoz" in found
    assert "in 北京" in found


def test_languages_that_the_model_lacks(german):
    for model in None, german.generator:
        with pytest.raises(LanguageError, match=r"to Indonesian\. It has en to de, en to fr"):
            NeuralTranslator.load(model, target="id")
        with pytest.raises(LanguageError, match="from German to English"):
            NeuralTranslator.load(model, source="de", target="en")
        with pytest.raises(ArgumentError, match="Name the target"):
            NeuralTranslator.load(model)
    with pytest.raises(LanguageError, match="looks Indonesian"):
        german.translate("Saya suka makan nasi goreng di rumah.")


def tiny_marian(folder, target, marks=()):
    pieces, transformers = map(pytest.importorskip, ["sentencepiece", "transformers"])
    trained = io.BytesIO()
    text = iter(["Das Haus ist klein.", "The house is small."])
    pieces.SentencePieceTrainer.train(
        sentence_iterator=text, model_writer=trained, model_type="char", minloglevel=2
    )
    (spm := folder / "pieces.spm").write_bytes(trained.getvalue())
    names = ["</s>", "<unk>", *marks, *"▁DHTaehiklmnostu.", "<pad>"]
    (vocab := folder / "words.json").write_text(json.dumps({x: i for i, x in enumerate(names)}))
    tokenizer = transformers.MarianTokenizer(
        str(spm), str(spm), str(vocab), source_lang="de", target_lang=target
    )
    tokenizer.save_pretrained(folder)
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 16}
    config = transformers.MarianConfig(
        vocab_size=len(names),
        d_model=16,
        max_position_embeddings=64,
        pad_token_id=len(names) - 1,
        decoder_start_token_id=len(names) - 1,
        **{f"{side}_{name}": n for side in ("encoder", "decoder") for name, n in sizes.items()},
    )
    transformers.set_seed(0)
    transformers.MarianMTModel(config).save_pretrained(folder)
    return folder


@pytest.mark.filterwarnings("ignore:Recommended")
@pytest.mark.parametrize(
    ("own", "marks", "prefix"), [("en", [], ""), ("gem", [">>eng<<", ">>nld<<"], ">>eng<< ")]
)
def test_marian(own, marks, prefix, tmp_path, monkeypatch):
    monkeypatch.setenv("SYNTAGMA_CACHE", str(tmp_path / "cache"))
    model = NeuralTranslator.load(tiny_marian(tmp_path, own, marks), target="en")
    assert (model.source, model.target, model.prefix) == ("de", "en", prefix)
    (said,) = model.generator.generate(["Das Haus ist klein."], prefix=prefix)
    assert model.translate("Das Haus ist klein.\n\nDas Haus ist klein.") == f"{said}\n\n{said}"
    with pytest.raises(LanguageError, match="to French"):
        NeuralTranslator.load(model.generator, target="fr")
