"""What the shipped networks learn from: the treebanks, and the teacher's labels."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import moods
import names
import numpy as np
import vectors
from compounds import with_compounds_whole
from sources import Gold, in_sentences_of
from teacher import TeacherScorer

from syntagma.core import container
from syntagma.doc.columns import Columns
from syntagma.morphology.lemmas import Dictionary
from syntagma.neural.model import Model
from syntagma.neural.training.settings import Corpus, Settings, Vectors
from syntagma.neural.training.variants import keeping, pretokenized, recased, run_together

# It is as wide as ten times spaCy's speed allows, on a processor without VNNI.
SETTINGS = Settings(
    epochs=28,
    batch_words=2400,
    dropout=0.12,
    embedding_width=110,
    encoder_width=220,
    hidden_width=176,
    arc_width=80,
    relation_width=56,
    word_parts=False,
    entity_caution=1,
)
# The network that finds the entities of `en-accurate`.
PARTNER = Settings(
    epochs=13,
    batch_words=2400,
    dropout=0.25,
    embedding_width=70,
    encoder_width=252,
    hidden_width=128,
    arc_width=16,
    relation_width=1,
    hashed_rows=6000,
    word_parts=False,
    entity_caution=1.5,
)
# How much of each labelled source an epoch draws. Text from the web is nearest to users' own.
_SHARES = {"semcor": 0.25, "examples": 0.22, "speeches": 0.16, "fiction": 0.16, "names": 0.22}
_USUAL_SHARE = 0.3
_WORDS_OF_A_MOOD = 22_000


def corpora(gold: Gold, labelled: Mapping[str, Columns], dictionary: Dictionary) -> list[Corpus]:
    """Return the first stage's mixture, which is mostly the teacher's labels."""
    return [Corpus(gold.ewt, 0.85), Corpus(gold.gum, 0.6), *_added(gold, labelled, dictionary)]


def _added(gold: Gold, labelled: Mapping[str, Columns], dictionary: Dictionary) -> list[Corpus]:
    renamed = names.with_other_names(gold.ewt, [*gold, *labelled.values()], copies=12)
    return [
        *(Corpus(with_compounds_whole(each), 0.15, False) for each in (gold.ewt, gold.gum)),
        *(Corpus(copy, 0.05, by_model=True) for copy in renamed),
        *_as_typed(labelled),
        *_moods(gold, labelled, dictionary),
    ]


def finishing(
    gold: Gold, labelled: Mapping[str, Columns], dictionary: Dictionary
) -> tuple[list[Corpus], Settings]:
    """Return a short second stage with more names, and less of the teacher's own habits."""
    sound = _without_odd_tags(labelled, gold)
    rest = _added(gold, sound, dictionary)
    named = names.mixture(gold, labelled)
    asked = moods.made(_clauses(gold, sound), moods.which_question)
    return [
        Corpus(gold.ewt, 1.1),
        Corpus(gold.gum, 0.7),
        Corpus(asked, _WORDS_OF_A_MOOD / len(asked), by_model=True),
        *(corpus._replace(share=0.55 * corpus.share) for corpus in rest),
        *(Corpus(each.columns, each.share * 0.7, by_model=True) for each in named),
    ], replace(SETTINGS, epochs=6, learning_rate=1.6e-3, seed=1)


def _without_odd_tags(labelled: Mapping[str, Columns], gold: Gold) -> dict[str, Columns]:
    """Drop the sentences in which a common word is labelled as no treebank ever has it."""

    def uses(text: Columns) -> list[tuple[str, ...]]:
        forms = map(str.lower, text.words.forms.strings())
        return list(zip(forms, *map(text.strings, ("upos", "xpos", "deprel")), strict=True))

    attested = uses(gold.ewt) + uses(gold.gum)
    known, counts = set(attested), Counter(use[0] for use in attested)
    sound = {}
    for name, text in labelled.items():
        odd = [i for i, use in enumerate(uses(text)) if counts[use[0]] > 400 and use not in known]
        sound[name] = keeping(text, ~in_sentences_of(text, odd))
    return sound


def _as_typed(labelled: Mapping[str, Columns]) -> Iterator[Corpus]:
    for name, columns in labelled.items():
        share = _SHARES.get(name, _USUAL_SHARE)
        if name in ("masc", "reviews"):
            yield Corpus(run_together(columns), 0.15 * share, by_model=True)
            yield Corpus(recased(columns, str.lower), 0.1 * share, by_model=True)
            yield Corpus(pretokenized(columns), 0.05 * share, by_model=True)
            share *= 0.7
        yield Corpus(columns, share, by_model=True)


def _clauses(gold: Gold, labelled: Mapping[str, Columns]) -> list[moods.Clause]:
    texts = [gold.ewt, gold.gum, labelled["masc"], labelled["examples"]]
    return [clause for text in texts for clause in moods.clauses(text)]


def _moods(gold: Gold, labelled: Mapping[str, Columns], dictionary: Dictionary) -> Iterator[Corpus]:
    clauses = _clauses(gold, labelled)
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
