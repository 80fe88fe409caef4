"""Indonesian: GSD's dev split and CSUI, with the words of Wordnet Bahasa and wordfreq."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import wordfreq
from common import MBERT, SMALL, XLMR, Recipe, everyday, treebank, vectors_for, with_columns

import syntagma as sg
from syntagma.doc.columns import Columns
from syntagma.morphology.lemmas import Dictionary
from syntagma.neural.training.settings import Corpus
from syntagma.tokenize.unspaced import WordList

CLITIC = re.compile(r"(.{3,})(nya|lah|kah|pun|ku|mu)")
AFFIXED = re.compile(r"(?:me|pe|ber|ter|di|ke|se).{4,}|.{4,}(?:an|nya)")


def recipe(folder: Path, fold: int | None) -> Recipe:
    gsd, held_out = treebank(folder / "id_gsd-dev.conllu.xz", fold)
    csui, _ = treebank(folder / "id_csui-train.conllu.xz")
    corpora = [
        Corpus(gsd),
        Corpus(_where_it_agrees(csui), 0.5, gold_words=False),
        Corpus(everyday("id", gsd, spaced=True)),
    ]
    classes, frequencies = _word_classes(), wordfreq.get_frequency_dict("id")
    parts = _clitics(frequencies, classes)
    common = [word for word in frequencies if len(parts.get(word, ())) < 2]
    english = wordfreq.get_frequency_dict("en")

    def traits(word: str) -> list[str]:
        foreign = english.get(word, 0) > 2 * frequencies.get(word, 0)
        return [*classes.get(word, ["unlisted"]), *["foreign"] * foreign]

    vectors = vectors_for(corpora, common, 14_000, [XLMR, MBERT], traits)
    roots = [word for word in common if word in classes and not AFFIXED.fullmatch(word)]
    roots = sorted({*roots, *gsd.strings("lemma"), *csui.strings("lemma")} & {*common})
    dictionary = Dictionary(dict.fromkeys(["NOUN", "VERB"], roots))
    settings = replace(SMALL, epochs=45)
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
    for word, frequency in frequencies.items():
        if found := CLITIC.fullmatch(word):
            stem, clitic = found.groups()
            # The wordnet lists many a noun with -nya, and its true words in -nya are adverbs.
            own = "r" in classes.get(word, ()) if clitic == "nya" else word in classes
            own = own or (word.endswith("tanya") and len(stem) < 7 and stem not in classes)
            has_stem = frequencies.get(stem, 0) > frequency / (10 if clitic == "nya" else 1)
            has_stem = has_stem or (clitic == "nya" and len(stem) > 5)
            parts[word] = [stem, clitic] if has_stem and not own else [word]
    return parts
