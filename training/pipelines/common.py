"""What the three recipes share: treebanks and their folds, word vectors, and the network's size."""

import hashlib
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

import syntagma as sg
from syntagma.core.reading import read_text
from syntagma.core.strings import Labels
from syntagma.doc.columns import Columns
from syntagma.doc.words import JOINED
from syntagma.morphology.lemmas import Dictionary
from syntagma.neural._kernels.embedding import spelling
from syntagma.neural.training.inventory import word_counts
from syntagma.neural.training.settings import Corpus, Settings, Vectors
from syntagma.neural.training.variants import rewritten
from syntagma.tokenize.unspaced import WordList

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
CACHE = ROOT / "build" / "training"
XLMR = "FacebookAI/xlm-roberta-base"
MBERT = "google-bert/bert-base-multilingual-cased"
SMALL = Settings(
    batch_words=500,
    learning_rate=5e-3,
    dropout=0.42,
    embedding_width=80,
    encoder_width=188,
    hidden_width=192,
    arc_width=96,
    relation_width=64,
    hashed_rows=4000,
)

sys.path.append(str(HERE.parent / "english"))


class Recipe(NamedTuple):
    corpora: list[Corpus]
    held_out: Columns | None
    settings: Settings
    vectors: Vectors
    dictionary: Dictionary = Dictionary()
    words: WordList | None = None


def treebank(path: Path, fold: int | None = None) -> tuple[Columns, Columns | None]:
    """Return a treebank less one sentence in five, and those. With no `fold`, it is whole."""
    sentences = read_text(path).strip().split("\n\n")
    parts = [[s for i, s in enumerate(sentences) if (i % 5 == fold) == out] for out in (0, 1)]
    kept, out = (sg.Doc.from_conllu("\n\n".join(part) + "\n\n").columns for part in parts)
    return kept, out or None


def with_columns(columns: Columns, *kept: str, **changed: Iterable[str]) -> Columns:
    labels = {name: columns.labels[name] for name in kept}
    return replace(columns, labels=labels | {k: Labels.of(v) for k, v in changed.items()})


def everyday(code: str, like: Columns, *, spaced: bool) -> Columns:
    """Read our own sentences, with the fine tags of a treebank."""
    lines = []
    for sentence in (HERE / f"everyday-{code}.txt").read_text("utf-8").splitlines()[2:]:
        lines.append("# newpar")
        words = [word.split("/") for word in sentence.split()]
        for i, (form, upos, head, relation) in enumerate(words):
            following = words[i + 1] if i + 1 < len(words) else ["", "", "", ""]
            glued = following[1] == "PUNCT" or (not spaced and following[0])
            misc = "SpaceAfter=No" if glued else "_"
            if following[0].startswith("+"):
                lines.append(f"{i + 1}-{i + 2}\t{form}{following[0][1:]}" + "\t_" * 8)
            fields = [i + 1, form.lstrip("+"), "_", upos, "_", "_", head, relation, "_", misc]
            lines.append("\t".join(map(str, fields)))
        lines.append("")
    own = sg.Doc.from_conllu("\n".join(lines) + "\n").columns
    return with_columns(own, "upos", "deprel", **fine_tags(own, like))


def fine_tags(own: Columns, like: Columns) -> dict[str, list[str]]:
    """Give each word the XPOS and the features that it, or else its UPOS, has in a treebank."""

    def keys(columns: Columns) -> list[tuple[str, str]]:
        forms = map(str.lower, columns.words.forms.strings())
        return list(zip(forms, columns.strings("upos"), strict=True))

    others = {}
    for name in ("xpos", "feats"):
        seen = Counter(zip(keys(like), like.strings(name), strict=True))
        by_tag = Counter(zip(like.strings("upos"), like.strings(name), strict=True))
        usual = dict(pair for pair, _ in reversed((seen + by_tag).most_common()))
        others[name] = [usual.get(key, usual.get(key[1], "")) for key in keys(own)]
    return others


def with_other_words(
    columns: Columns, like: Columns, pools: Mapping[str, Sequence[str]], copies: int, share: float
) -> list[Corpus]:
    """Return copies in which a dictionary's words stand in for some of those with their UPOS.

    So the network learns what the vectors say of words that a small treebank lacks. Nouns also
    stand in for personal pronouns.
    """
    rng, corpora = random.Random(0), []
    marks, relations, fine = columns.words.marks, *map(columns.strings, ("deprel", "xpos"))
    for _ in range(copies):
        forms, tags = columns.words.forms.strings(), columns.strings("upos")
        for i, feats in enumerate(columns.strings("feats")):
            tag = "NOUN" if tags[i] == "PRON" and "Person" in feats else tags[i]
            is_open = fine[i] != "NNB" and ":" not in relations[i] and not marks[i] & JOINED
            if tag in pools and is_open and rng.random() < 0.4:
                word = rng.choice(pools[tag])
                forms[i], tags[i] = word.capitalize() if forms[i].istitle() else word, tag
        copy = with_columns(rewritten(columns, forms, marks), "deprel", upos=tags)
        copy = with_columns(copy, "deprel", "upos", **fine_tags(copy, like))
        corpora.append(Corpus(copy, share / copies, gold_words=False))
    return corpora


def vectors_for(
    corpora: Sequence[Corpus],
    common: Iterable[str],
    size: int,
    encoders: Sequence[str],
    traits: Callable[[str], Iterable[str]],
) -> Vectors:
    """Return vectors for the training data's repeated words and, up to `size`, for `common` ones.

    A vector has what each encoder makes of the word alone, and a mark for each of its `traits`.
    """
    from vectors import reduced

    words = list(dict.fromkeys([*word_counts(corpora), *map(spelling, common)]))[:size]
    parts = [reduced(_encoded(name, words), 224 // len(encoders)) for name in encoders]
    marked = [set(traits(word)) for word in words]
    names = sorted(Counter(x for each in marked for x in sorted(each)).most_common(40))
    marks = np.array([[name in each for name, _ in names] for each in marked], np.float32)
    return Vectors(words, np.hstack([*parts, marks]))


def _encoded(name: str, words: list[str]):
    """Words that an earlier run encoded are kept, since each fold has nearly the same."""
    import torch
    from vectors import encoded

    path = CACHE / f"words-{hashlib.sha256(name.encode()).hexdigest()[:12]}.npz"
    known = {}
    if path.exists():
        with np.load(path) as kept:
            known = dict(zip(kept["words"].tolist(), kept["vectors"], strict=True))
    if new := [word for word in words if word not in known]:
        print(f"Encoding {len(new):,} words with {name}", flush=True)
        known |= zip(new, encoded(name, new, layers=4).half().numpy(), strict=True)
        np.savez(path, words=list(known), vectors=np.stack(list(known.values())))
    return torch.from_numpy(np.stack([known[word] for word in words])).float()
