"""Rebuild the English sense model: python training/senses DATA_FOLDER [--dev]

With --dev, the documents on which settings are chosen stay out of training, and are scored.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import states
import student
import teacher
import texts
from cases import Cases, joined, tagged_cases, unseen_priors, with_synonyms
from literal import literal_entries

from syntagma import corpus, wsd
from syntagma.neural.annotator import shipped_annotator
from syntagma.wordnet import Synset, standard
from syntagma.wsd.context import SELF
from syntagma.wsd.glosses import glosses_of
from syntagma.wsd.model import numbered
from syntagma.wsd.passages import read_sentences
from syntagma.wsd.storage import SHIPPED, Description, Weights
from syntagma.wsd.targets import LAYERS, Finder

VOCABULARY = 24_000


def vocabulary(*analysed) -> list[str]:
    database = standard.database
    counts = Counter(lemma.lower() for columns in analysed for lemma in columns.strings("lemma"))
    for row, count in enumerate(np.bincount(glosses_of(database).arrays["words"]).tolist()):
        counts[database.words[row]] += count
    return [word for word, _ in counts.most_common() if not re.search(r"\d.*\d", word)][:VOCABULARY]


def gathered(data: Path, held: list[str], synsets: list[Synset], keys: np.ndarray):
    """Return the model's description, the cases for both networks, and those for the student."""
    documents = {name: wsd.read_semcor(name) for name in corpus.semcor.fileids()}
    sentences = [sentence for each in documents.values() for sentence in each]
    semcor = read_sentences(tokens for tokens, _ in sentences)
    sizes = [sum(len(tokens) for tokens, _ in each) for each in documents.values()]
    document_of = np.arange(len(sizes)).repeat(sizes).repeat(np.diff(semcor.firsts))
    is_open = np.array([name not in held for name in documents])[document_of]
    plain = shipped_annotator("en").annotate_tokens(texts.plain_sentences(data), LAYERS)

    seen = [each for name, own in documents.items() if name not in held for each in own]
    literal = literal_entries(seen, read_sentences(s.tokens for s in seen), standard.database)
    labels = [*plain.labels["xpos"].names, *plain.labels["deprel"].names]
    words = vocabulary(plain, semcor.columns)
    about = Description(words, labels, literal, states.ENCODER, states.LAYERS)
    finder, tables = Finder(standard.database, literal), numbered(about)

    owners, rows = standard.database.owners, {synset.row for synset in synsets}

    def is_choice(case) -> bool:
        senses = case[0].senses
        return len(senses) > 1 and all(owners[sense] in rows for sense in senses)

    gold = filter(is_choice, tagged_cases(sentences, semcor, finder))
    gold = [case for case in gold if is_open[case[0].head]]
    tagged = Cases.of(gold, semcor.columns, keys, tables)
    tagged = tagged.with_choices(priors=unseen_priors(gold, tagged.choices, document_of))
    in_order = sorted(synsets, key=lambda synset: synset.row)
    examples = [example for synset in in_order for example in texts.examples(synset)]
    passage = read_sentences(tokens for tokens, _ in examples)
    shown = [*filter(is_choice, tagged_cases(examples, passage, finder))]
    swaps = [swap for swap in with_synonyms(shown, finder) if is_choice(swap[0])]
    shown, swapped = (
        Cases.of(cases, passage.columns, keys, tables) for cases in (shown, [c for c, _ in swaps])
    )
    swapped.context.words[:, SELF] = [tables[0].get(word, 0) for _, word in swaps]
    shown.choices.priors[:] = swapped.choices.priors[:] = 0  # Rare senses have as many examples.

    def untagged(columns, is_wanted) -> Cases:
        cases = ((target, set()) for target in finder.targets(columns) if is_wanted[target.head])
        return Cases.of([*filter(is_choice, cases)], columns, keys, tables)

    is_open[[word for target, _ in gold for word in target.words]] = False
    rest = joined(untagged(semcor.columns, is_open), untagged(plain, np.ones(len(plain), bool)))
    return about, joined(tagged, shown), joined(swapped, rest)


def main() -> None:
    data, database, files = Path(sys.argv[1]), standard.database, texts.semcor_files()
    scored = "dev" if "--dev" in sys.argv else "test"
    rows = texts.ambiguous_synsets(database)
    hashes = glosses_of(database).key_hashes
    by_key = {hashes.item(database.firsts[row]): Synset(database, row) for row in rows}
    keys = np.array(sorted(by_key), np.uint64)
    synsets = [by_key[key] for key in keys.tolist()]

    about, tagged, untagged = gathered(data, files["test"] + files[scored], synsets, keys)
    large = teacher.trained(tagged, synsets)
    small = Weights.of(about, student.trained(joined(tagged, untagged), large, about))
    encoder = Weights.of(about, teacher.refitted(large, tagged, small.real("senses")))
    Weights(about, {"keys": keys, **small.arrays, **encoder.arrays}).save(SHIPPED)
    for method in wsd.FirstSense(), wsd.SenseModel.load():
        print(method, f"{100 * method.evaluate(wsd.read_semcor(files[scored])).f1:.2f} on {scored}")


if __name__ == "__main__":
    main()
