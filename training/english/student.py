"""What the shipped network learns from: the treebanks, and the teacher's labels."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import moods
import numpy as np
import vectors
from compounds import with_compounds_whole
from names import with_other_names
from sources import Gold
from teacher import TeacherScorer

from syntagma.core import container
from syntagma.doc.columns import Columns
from syntagma.morphology.lemmas import Dictionary
from syntagma.neural.model import Model
from syntagma.neural.training.settings import Corpus, Settings, Vectors
from syntagma.neural.training.variants import pretokenized, recased, run_together

SETTINGS = Settings(epochs=22, batch_words=2400, dropout=0.15, word_parts=False, entity_caution=1.0)
# How much of each labelled source an epoch draws. Text from the web is nearest to users' own.
_SHARES = {"semcor": 0.25, "examples": 0.22, "speeches": 0.16, "fiction": 0.16, "names": 0.22}
_USUAL_SHARE = 0.3
_WORDS_OF_A_MOOD = 22_000


def corpora(gold: Gold, labelled: Mapping[str, Columns], dictionary: Dictionary) -> list[Corpus]:
    renamed = with_other_names(gold.ewt, [*gold, *labelled.values()], copies=12)
    return [
        Corpus(gold.ewt, 0.85),
        Corpus(gold.gum, 0.6),
        *(Corpus(with_compounds_whole(each), 0.15, False) for each in (gold.ewt, gold.gum)),
        *(Corpus(copy, 0.05, by_model=True) for copy in renamed),
        *_as_typed(labelled),
        *_moods([gold.ewt, gold.gum, labelled["masc"], labelled["examples"]], dictionary),
    ]


def _as_typed(labelled: Mapping[str, Columns]) -> Iterator[Corpus]:
    for name, columns in labelled.items():
        share = _SHARES.get(name, _USUAL_SHARE)
        if name in ("masc", "reviews"):
            yield Corpus(run_together(columns), 0.15 * share, by_model=True)
            yield Corpus(recased(columns, str.lower), 0.1 * share, by_model=True)
            yield Corpus(pretokenized(columns), 0.05 * share, by_model=True)
            share *= 0.7
        yield Corpus(columns, share, by_model=True)


def _moods(texts: Sequence[Columns], dictionary: Dictionary) -> Iterator[Corpus]:
    clauses = [clause for text in texts for clause in moods.clauses(text)]
    transitive = {top.lemma for top, words in clauses if any(x.deprel == "obj" for x in words)}
    either = sorted(transitive & {*dictionary.lemmas["NOUN"]} & {*dictionary.lemmas["VERB"]})
    for make in (moods.imperatives(either), moods.question, moods.headline):
        made = moods.made(clauses, make)
        yield Corpus(made, _WORDS_OF_A_MOOD / len(made), by_model=True)


def starting_vectors(
    texts: Sequence[Columns], teacher: Model, scorer: TeacherScorer, folder: Path
) -> Vectors:
    words = vectors.vocabulary(texts)
    key = hashlib.sha256(teacher.arrays["relation_weights"].tobytes() + " ".join(words).encode())
    path = folder / f"vectors-{key.hexdigest()[:12]}"
    if not path.exists():
        print(f"Computing vectors for {len(words):,} words", flush=True)
        parts = [vectors.meanings(words), vectors.kinds_of_name(words, scorer, teacher.description)]
        container.save(path, "array", 1, None, {"vectors": np.concatenate(parts, 1)})
    with container.load(path, "array", 1) as (_, arrays):
        return Vectors(words, arrays["vectors"])
