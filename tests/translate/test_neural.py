import io
import json
import os

import pytest

from syntagma.core.errors import ArgumentError, LanguageError, LanguageWarning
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


def test_a_long_sentence_keeps_its_end(german):
    text = (
        "Yesterday we walked to the old market in the town, and my sister bought apples and fresh "
        "bread, while the children played near the river with a small brown dog, and later the "
        "teacher came with her husband to show us the new library, which was built last year by a "
        "company from Berlin, and after that we ate soup in a restaurant beside the station, where "
        "a waiter told us about the storm that had closed the bridge, so we took the bus to the "
        "airport, but the plane was late because the pilot was ill, and we slept in a hotel."
    )
    for given in text, text.replace(",", ""):
        found = german.translate(given)
        assert all(word in found for word in ("Markt", "Berlin", "Flughafen", "Hotel"))
        assert " pfel" not in found  # The model has no Ä.


def test_a_sentence_without_its_capital(german):
    assert german.translate("i love this phone but the battery is bad").startswith("Ich liebe")


def test_an_answer_in_the_source_language(german, monkeypatch):
    said = ["The hotel is very clean and the staff are very helpful."]
    monkeypatch.setattr(german.generator, "generate", lambda *_, **__: said)
    with pytest.warns(LanguageWarning, match="did not translate"):
        assert (
            german.translate("Great hotel, would stay again.") == "Great hotel, would stay again."
        )


def test_one_foreign_text_among_many(german):
    texts = ["The house is small, and we like it a lot. " * 9, "Saya suka makan nasi di rumah."]
    with pytest.raises(LanguageError, match=r"text 2: .* looks Indonesian"):
        german.translate_many(texts)
    assert len(german.translate_many([texts[0], "Canon sx40 or canon s100 ?"])) == 2


def test_asking_the_generator_itself(german):
    asking = "translate English to Indonesian: "
    for prefix, text in (asking, "Good day."), ("", asking + "Good day."):
        with pytest.raises(LanguageError, match="not translate English to Indonesian"):
            german.generator.generate([text], prefix=prefix)
