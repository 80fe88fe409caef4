import io
import random

import pytest
from udtools import udeval

import syntagma as sg
from syntagma.core.errors import ArgumentError
from syntagma.metrics.treebank import score_treebank


def random_analysis(text, rng):
    """Split at random into sentences, tokens and multiword tokens, with random trees."""
    lines, chunks = [], text.split()
    while chunks:
        size = rng.randint(1, 6)
        rows, words = [], 0
        for chunk in chunks[:size]:
            cut, kind = rng.randrange(1, len(chunk)), rng.random()
            parts = [chunk[:cut], chunk[cut:]] if kind < 0.3 else [chunk]
            if kind < 0.15:
                rows.append(f"{words + 1}-{words + 2}\t{chunk}" + "\t_" * 8)
            for part in parts:
                head, words = rng.randint(min(1, words), words), words + 1
                tag, relation = rng.choice(["X", "NOUN"]), rng.choice(["obl", "obl:x", "obj"])
                feats, lemma = rng.choice(["_", "Case=Nom", "Typo=Yes"]), rng.choice("ab_")
                rows.append(
                    f"{words}\t{part}\t{lemma}\t{tag}\t{tag}\t{feats}\t{head}\t{relation}\t_\t_"
                )
        lines += [*rows, ""]
        del chunks[:size]
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("seed", range(20))
def test_scores_match_the_official_scorer(seed):
    rng = random.Random(seed)
    # No letter recurs, since the official alignment can pair like forms of neighbouring tokens.
    text = " ".join("".join(chr(0x4E00 + 3 * i + j) for j in range(3)) for i in range(60))
    both = [random_analysis(text, rng) for _ in range(2)]
    official = udeval.evaluate(*(udeval.load_conllu(io.StringIO(each), "", {}) for each in both))
    ours = score_treebank(*(sg.Doc.from_conllu(each).columns for each in both))
    assert len(ours) == 9
    for name, score in ours.items():
        theirs = official[name]
        assert score == (theirs.correct, theirs.system_total, theirs.gold_total), name


def test_entities_are_scored_by_offsets():
    gold = sg.analyze("Asha Verma's firm left Paris in 2007.")
    assert score_treebank(gold.columns, gold.columns)["Entities"] == (3, 3, 3)
    other = sg.Doc.from_conllu(gold.to_conllu().replace("NER=I-PERSON", "_"))
    assert score_treebank(gold.columns, other.columns)["Entities"] == (2, 3, 3)


def test_different_texts_are_refused():
    with pytest.raises(ArgumentError):
        score_treebank(sg.analyze("One").columns, sg.analyze("Two").columns)


def test_lemmas_are_compared_in_one_normal_form():
    row = "1\tcafe\u0301\t{}\tNOUN\t_\t_\t0\troot\t_\t_\n\n"
    gold, found = (sg.Doc.from_conllu(row.format(x)).columns for x in ("cafe\u0301", "caf\xe9"))
    assert score_treebank(gold, found)["Lemmas"].f1 == 1
