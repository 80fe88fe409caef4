"""Indonesian: GSD's dev split and CSUI, with the words of Wordnet Bahasa and wordfreq."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import wordfreq
from common import (
    MBERT,
    SMALL,
    XLMR,
    Recipe,
    everyday,
    fine_tags,
    treebank,
    vectors_for,
    with_columns,
    with_other_words,
)
from transformers import AutoTokenizer

import syntagma as sg
from syntagma.doc.columns import Columns
from syntagma.morphology.lemmas import Dictionary
from syntagma.neural.training.settings import Corpus
from syntagma.tokenize.unspaced import WordList

CLITIC = re.compile(r"(.+)(nya|lah|kah|pun|ku|mu)")
AFFIXED = re.compile(r"(?:me|pe|ber|ter|di|ke|se).{4,}|.{4,}(?:an|nya)")


def recipe(folder: Path, fold: int | None) -> Recipe:
    gsd, held_out = treebank(folder / "id_gsd-dev.conllu.xz", fold)
    csui, _ = treebank(folder / "id_csui-train.conllu.xz")
    own = everyday("id", gsd, spaced=True)
    classes, frequencies = _word_classes(), wordfreq.get_frequency_dict("id")
    parts = _clitics(frequencies, classes)
    common = [word for word in frequencies if len(parts.get(word, ())) < 2]
    pools = {
        upos: [word for word in common[200:9000] if classes.get(word) == {letter}]
        for upos, letter in [("NOUN", "n"), ("ADJ", "a")]
    }
    corpora = [
        Corpus(gsd, 0.8),
        Corpus(own),
        Corpus(_where_it_agrees(csui), 0.5, gold_words=False),
        Corpus(_for_lemmas(csui, gsd), 0, gold_words=False),
        *with_other_words(gsd, gsd, pools, 8, 0.19),
        *with_other_words(own, gsd, pools, 20, 1),
    ]
    english = wordfreq.get_frequency_dict("en")
    pieces = AutoTokenizer.from_pretrained(XLMR).get_vocab()  # The commoner come first.

    def traits(word: str) -> list[str]:
        foreign = english.get(word, 0) > 2 * frequencies.get(word, 0)
        small, capital = (pieces.get(f"▁{x}", len(pieces)) for x in (word, word.capitalize()))
        case = "capital" if capital < small else "small" if capital > small else "rare"
        return [*classes.get(word, ["unlisted"]), *["foreign"] * foreign, case]

    vectors = vectors_for(corpora, common, 13_000, [XLMR, MBERT], traits)
    # A root is a word that is not itself derived, and that some other word is derived from.
    roots = [
        word
        for word in common
        if not AFFIXED.fullmatch(word)
        and any(
            shape.format(word) in frequencies for shape in ("di{}", "di{}kan", "di{}i", "ber{}")
        )
    ]
    roots += [word for word in common[:8000] if word in classes and not AFFIXED.fullmatch(word)]
    roots = sorted({*roots, *gsd.strings("lemma"), *csui.strings("lemma")} & {*common})
    dictionary = Dictionary(dict.fromkeys(["NOUN", "VERB"], roots))
    settings = replace(SMALL, epochs=45, hashed_rows=3500)
    return Recipe(corpora, held_out, settings, vectors, dictionary, WordList(multiword=parts))


def _where_it_agrees(csui: Columns) -> Columns:
    """CSUI has other fine tags and features, and says `nmod` where GSD may say `compound`."""
    relations, tags = csui.strings("deprel"), csui.strings("upos")
    heads = csui.numbers["head"].tolist()
    marked = {head for head, name in zip(heads, relations, strict=True) if name == "case"}
    relations = [
        "" if (name == "nmod" and i not in marked) or name == "flat" else name
        for i, name in enumerate(relations)
    ]
    return with_columns(csui, upos=["" if tag == "X" else tag for tag in tags], deprel=relations)


def _for_lemmas(csui: Columns, gsd: Columns) -> Columns:
    """Return CSUI's nouns and verbs as GSD would tag them, for the tables of lemmas alone."""
    tags, voices = fine_tags(csui, gsd), {"Voice=Act": "VSA", "Voice=Pass": "VSP"}
    xpos = list(map(voices.get, csui.strings("feats"), tags["xpos"]))
    words = zip(csui.strings("upos"), csui.strings("lemma"), strict=True)
    lemmas = [lemma if tag in ("NOUN", "VERB") else "" for tag, lemma in words]
    return with_columns(csui, "upos", xpos=xpos, lemma=lemmas)


def _word_classes() -> dict[str, set[str]]:
    classes = defaultdict(set)
    for line in sg.data.find("corpora/omw-1.4/msa/wn-data-ind.tab").read_text("utf-8").splitlines():
        synset, kind, *rest = line.split("\t")
        if kind == "ind:lemma" and " " not in rest[0]:
            classes[rest[0].lower()].add("name" if rest[0][0].isupper() else synset[-1])
    return dict(classes)


def _clitics(frequencies: dict[str, float], classes: dict[str, set[str]]) -> dict[str, list[str]]:
    """A word has a clitic if its stem is a commoner word, and it is no word of its own."""
    parts = {}
    for word, frequency in (dict.fromkeys(classes, 0) | frequencies).items():
        if found := CLITIC.fullmatch(word):
            stem, clitic = found.groups()
            # The wordnet lists many a noun with -nya, and its true words in -nya are adverbs.
            own = "r" in classes.get(word, ()) if clitic == "nya" else word in classes
            own = own or word.endswith("ullah")
            own = own or (word.endswith("tanya") and len(stem) < 7 and stem not in classes)
            has_stem = frequencies.get(stem, 0) > frequency / (10 if clitic == "nya" else 1)
            has_stem = has_stem or (clitic == "nya" and len(stem) > 5)
            splits = has_stem and len(stem) > 2 and not own
            if splits or frequency or clitic != "nya":
                parts[word] = [stem, clitic] if splits else [word]
    return parts
