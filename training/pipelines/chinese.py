"""Chinese: GSDSimp's dev split, with jieba's dictionary and BERT's knowledge of characters."""

from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import numpy as np
import wordfreq
from common import SMALL, XLMR, Recipe, everyday, treebank, vectors_for, with_other_words
from sklearn.cluster import KMeans
from transformers import AutoModel, AutoTokenizer
from wordfreq.chinese import SIMPLIFIED_MAP

from syntagma.neural.training.settings import Corpus
from syntagma.tokenize.unspaced import WordList

BERT = "google-bert/bert-base-chinese"


def recipe(folder: Path, fold: int | None) -> Recipe:
    gsd, held_out = treebank(folder / "zh_gsdsimp-dev.conllu.xz", fold)
    own, words = everyday("zh", gsd, spaced=False), word_list()
    # The treebank cuts most longer words in two, but for names.
    common = [
        word
        for word in wordfreq.top_n_list("zh", 40_000)
        if word in words.counts and (len(word) < 3 or words.kinds[word][:2] in ("nr", "ns"))
    ]
    tags = {"NOUN": ("n",), "ADJ": ("a",), "PROPN": ("nr", "nrt", "ns")}
    pools = {
        upos: [word for word in common[:9000] if words.kinds[word].split()[0] in names]
        for upos, names in tags.items()
    }
    # In the treebank, a noun of one character is nearly always a suffix.
    pools["NOUN"] += [word for word in pools["NOUN"] if len(word) == 1] * 2
    corpora = [
        Corpus(gsd, 0.7),
        Corpus(own),
        *with_other_words(gsd, gsd, pools, 12, 0.29),
        *with_other_words(own, gsd, pools, 30, 1.5),
    ]
    characters = dict.fromkeys("".join(common[:15_000]))
    vectors = vectors_for(
        corpora,
        [*characters, *common],
        16_500,
        [BERT],
        lambda word: words.kinds.get(word, "").split()[:1],
    )
    return Recipe(corpora, held_out, replace(SMALL, epochs=60), vectors, words=words)


def word_list() -> WordList:
    """A word's kind is its tag in jieba, and whether XLM-R has it as one piece."""
    pieces = {piece.lstrip("▁") for piece in AutoTokenizer.from_pretrained(XLMR).get_vocab()}
    frequencies = wordfreq.get_frequency_dict("zh")
    counts, kinds = {}, {}
    for line in (files("jieba") / "dict.txt").read_text("utf-8").splitlines():
        word, count, tag = line.split()
        mixed = int(count) + 60e6 * frequencies.get(word, 0)
        simplified = word.translate(SIMPLIFIED_MAP) == word
        if simplified and len(word) <= 4 and mixed >= (4, 4, 14, 30)[len(word) - 1]:
            counts[word], kinds[word] = mixed, tag + " piece" * (word in pieces)
    variants = {chr(point): usual for point, usual in SIMPLIFIED_MAP.items()}
    return WordList(counts, kinds, _clusters(counts), variants)


def _clusters(counts: dict[str, float]) -> list[str]:
    rows = AutoTokenizer.from_pretrained(BERT).get_vocab()
    letters = sorted({letter for word in counts for letter in word if letter > "㐀"} & rows.keys())
    table = AutoModel.from_pretrained(BERT, num_hidden_layers=0).get_input_embeddings().weight
    points = table.detach().numpy()[[rows[letter] for letter in letters]]
    points -= points.mean(0)
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    numbers = KMeans(64, n_init=1, random_state=0).fit_predict(points)
    return ["".join(np.array(letters)[numbers == number]) for number in range(64)]
