"""Rebuild the English morphology: python training/morphology DATA_FOLDER [SCOWL_FOLDER]"""

import math
import string
import sys
import zlib
from collections import defaultdict
from pathlib import Path

import scores
from derivations import false_splits
from evidence import UNLISTED, Evidence, treebank
from paradigms import Form, Paradigms
from weights import possessives, weigh

from syntagma.fst import FST
from syntagma.morphology import segment
from syntagma.morphology.endings import Endings
from syntagma.morphology.inflection import inflected
from syntagma.morphology.lemmatization import lemma_of, read_pos
from syntagma.morphology.lexicon import Lexicon
from syntagma.morphology.spelling import Spelling, repair
from syntagma.morphology.storage import PATH
from syntagma.morphology.tags import PARTS, SUFFIXES, read_features, word_class

POS = {"N": "n", "V": "v", "ADJ": "a"}
LOOKALIKES = ("us", "is", "ics", "men", "ed", "ing", "er", "est")  # As in virus and abdomen.
RARE = 17  # The weight of a form that is seen once in ten million words or so.


def learn_spelling(rules: FST, weights: dict[Form, float]) -> Spelling:
    marks, repairs = defaultdict(list), defaultdict(list)
    for form, weight in weights.items():
        pos = POS.get(word_class(form.tag))
        if form.text.isalpha() and form.text.islower() and pos:
            if form.ending and not form.rank:
                plain = form.ending == f"+{SUFFIXES[form.tag]}"
                marks[form.tag].append((form.lemma, "" if plain else form.ending, 1))
            looks_inflected = form.text.endswith(LOOKALIKES)
            if form.ending or (form.text == form.lemma and looks_inflected):
                share = math.exp((RARE - weight) / 3)
                example = (form.text, repair(form.text, form.lemma), share)
                repairs["n" if form.text.endswith("ous") else pos].append(example)  # Not a plural.
    tables = {tag: Endings.train(marks[tag], support=2) for tag in SUFFIXES}
    tables["PROPN+PL"] = Endings(y="^KEEP+s")  # The Kennedys.
    return Spelling(rules, tables, {p: Endings.train(repairs[p], support=1) for p in POS.values()})


def build(rules: FST, weights: dict[Form, float]) -> Lexicon:
    entries = [
        (f"{form.lemma}+{form.tag}", form.text, weight)
        for form, weight in (weights | possessives(weights)).items()
    ]
    forms = FST.from_pairs(entries, symbols=[f"+{part}" for part in PARTS])
    return Lexicon(forms, FST.from_words([]), learn_spelling(rules, weights))


def common_lemmas(
    lexicon: Lexicon, weights: dict[Form, float], evidence: Evidence
) -> dict[str, str]:
    words = {form.text for form in weights if evidence.level(form.text) < UNLISTED}
    words |= {word.capitalize() for word in words if evidence.level(word) <= 35}
    words |= {word for word, level in evidence.levels.items() if level <= 50 and word.isalpha()}
    return {word: lemma_of(lexicon, word, "") for word in [*words, *string.punctuation]}


def is_held_out(lemma: str) -> bool:
    return zlib.crc32(lemma.lower().encode()) % 5 == 0


def report(title: str, lexicon: Lexicon, tokens: list) -> None:
    def tagged(word: str, tag: str) -> str:
        return lemma_of(lexicon, word, read_pos(tag))

    forms = scores.inflection(
        lambda lemma, tag: inflected(lexicon, lemma, read_features(tag)), scores.inflected(tokens)
    )
    untagged = scores.lemmas(lambda word, _: lemma_of(lexicon, word, ""), tokens)
    lemmas = f"lemmas {scores.lemmas(tagged, tokens):.1f}, untagged {untagged:.1f}"
    print(f"{title}, {len(tokens):,} words: forms {forms:.1f}, {lemmas}")


def main() -> None:
    data = Path(sys.argv[1])
    evidence = Evidence.read(data, Path([*sys.argv[2:], "/usr/share/dict/scowl"][0]))
    rules = FST.from_script((Path(__file__).parent / "spelling.foma").read_text("utf-8"))
    paradigms = Paradigms(evidence, rules)
    weights = weigh(paradigms.forms(), evidence)
    lexicon = build(rules, weights)
    lemmas = [(lemma, kind) for lemma, kind in paradigms.lemmas if lemma.islower()]
    false = sorted(set(false_splits(lexicon, lemmas, evidence)))
    lexicon = lexicon._replace(false_splits=FST.from_words(false))
    lexicon.save(PATH, common_lemmas(lexicon, weights, evidence))
    print(f"{len(weights):,} forms of {len({form.lemma for form in weights}):,} lemmas")

    # A lexicon that lacks a fifth of the regular lemmas shows how well new words are guessed.
    irregular = {lemma for lemma, _ in paradigms.given} | {form.lemma for form in paradigms.closed}
    new = {form.lemma for form in weights if is_held_out(form.lemma)} - irregular
    new |= {form.text for form in weights if form.lemma in new} - irregular  # And "tired" too.
    partial = build(rules, {f: weight for f, weight in weights.items() if f.lemma not in new})
    for name in ("en_ewt-dev", "en_gum-dev"):
        tokens = treebank(data, name)
        report(name, lexicon, tokens)
        report("  held out", partial, [t for t in scores.inflected(tokens) if t.lemma in new])
    print("Morphemes:", scores.boundaries(lambda word: segment(word, surface=True), tokens))


if __name__ == "__main__":
    main()
