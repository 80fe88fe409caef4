import os

import pytest

from syntagma import qa

hub = pytest.importorskip("huggingface_hub")
pytest.importorskip("transformers")
READER = "distilbert/distilbert-base-cased-distilled-squad"


def test_a_reader_answers_and_is_overruled():
    is_here = isinstance(hub.try_to_load_from_cache(READER, "model.safetensors"), str)
    if not (is_here or os.environ.get("SYNTAGMA_NO_SKIPS")):
        pytest.skip(f"fetch {READER} from the Hugging Face hub")
    fact = "After years of saving, Tom Lee at last set up the firm that he called Acme in 1999.\n\n"
    text = "The weather was mild that year. " * 400 + fact + "Sam did not buy the car."
    found = qa.ask("Who founded Acme?", {"a": "It rained.", "b": text}, model=READER)
    assert (found.source, text[found.start : found.end]) == ("b", "Tom Lee")
    for question in "Who bought the car?", "Who is the king of Spain?":
        assert not qa.answer(question, text, model=READER)
    either = "Was the tape restored or destroyed?"
    assert "destroyed" in qa.answer(either, "The tape ended up destroyed.", model=READER).text
