import math
import pickle
import random
from collections import Counter, defaultdict
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest

from syntagma.core import container
from syntagma.core.errors import (
    ArgumentError,
    ArgumentTypeError,
    FormatError,
    LimitError,
    ModelError,
)
from syntagma.translate import (
    AlignedSent,
    Alignment,
    HMMAligner,
    IBMModel1,
    IBMModel2,
    align,
    alignment_error_rate,
    grow_diag_final_and,
    phrase_extraction,
    symmetrize,
)


def random_pairs(seed, count=8, longest=5):
    rng = random.Random(seed)
    return [
        tuple(rng.choices(letters, k=rng.randint(1, longest)) for letters in ("abcde", "vwxyz"))
        for _ in range(count)
    ]


def test_coursework():
    rows = [("das haus", "the house"), ("das buch", "the book"), ("ein buch", "a book")]
    corpus = [AlignedSent(a.split(), b.split()) for a, b in rows]
    table = IBMModel1(corpus, 10).translation_table
    assert table["das"]["the"] == pytest.approx(0.9765, abs=5e-5)
    assert table["haus"]["house"] == pytest.approx(0.9738, abs=5e-5)
    assert table["ein"]["house"] == table["nie"]["the"] == IBMModel1.MIN_PROB < table["das"][None]
    assert {str(each.alignment) for each in corpus} == {"0-0 1-1"}
    last = [row for row in IBMModel1.steps(corpus, 10) if row[1:3] == ("das", "the")]
    assert [row.probability for row in last][::10] == [0.25, table["das"]["the"]]


@pytest.mark.parametrize("name", ["IBMModel1", "IBMModel2"])
@pytest.mark.parametrize("seed", range(5))
def test_tables_are_nltks(name, seed):
    peer, pairs = pytest.importorskip("nltk.translate"), random_pairs(seed)
    ours, theirs = ([kind(*pair) for pair in pairs] for kind in (AlignedSent, peer.AlignedSent))
    model, other = globals()[name](ours, 3), getattr(peer, name)(theirs, 3)
    for words, mots in pairs:
        for (j, t), (i, s) in product(enumerate(words, 1), enumerate([None, *mots])):
            assert model.translation_table[t][s] == pytest.approx(other.translation_table[t][s])
            if name == "IBMModel2":
                a, b = (m.alignment_table[i][j][len(mots)][len(words)] for m in (model, other))
                assert a == pytest.approx(b)
    assert [{*each.alignment} for each in ours] == [{*each.alignment} for each in theirs]


def by_enumeration(pairs, table, prior):
    """One round of EM, as a sum over every alignment."""
    counts = defaultdict(Counter)
    for words, mots in pairs:
        sources = [None, *mots]
        weights = {
            links: prior(links, len(mots))
            * math.prod(table(t, sources[i]) for t, i in zip(words, links, strict=True))
            for links in product(range(len(sources)), repeat=len(words))
        }
        total = sum(weights.values())
        for links, weight in weights.items():
            for t, i in zip(words, links, strict=True):
                counts[sources[i]][t] += weight / total
    return lambda t, s: counts[s][t] / counts[s].total()


def hmm_prior(links, size):
    def jump(width):
        return 1 / (1 + abs(width - 1)) ** 0.5  # On so few words, the fourth root of the usual.

    chance, last = 1, 0
    for i in links:
        chance *= 0.8 * jump(i - last) / sum(jump(k + 1 - last) for k in range(size)) if i else 0.2
        last = i or last
    return chance


@pytest.mark.parametrize("seed", range(5))
def test_rounds_are_sums_over_alignments(seed):
    pairs = random_pairs(seed, 5, 4)
    first = by_enumeration(pairs, lambda t, s: 1, lambda links, size: 1)
    models = IBMModel1(pairs, 1, count_repeats=True), HMMAligner(pairs, 1)
    for model, wanted in zip(models, [first, by_enumeration(pairs, first, hmm_prior)], strict=True):
        for t, row in model.translation_table.items():
            assert row == pytest.approx({s: wanted(t, s) for s in row})


def test_the_hmm_tells_repeated_words_apart():
    rng = random.Random(0)
    lines = [rng.choices("abcdefgh", k=8) for _ in range(60)]
    pairs = [(line, [word.upper() for word in line]) for line in lines]
    gold = [Alignment((i, i) for i in range(8))] * len(pairs)
    assert alignment_error_rate(gold, align(pairs)) == 0
    assert alignment_error_rate(gold, align(pairs, model=IBMModel1)) > 0.1


@pytest.mark.parametrize("kind", [IBMModel1, IBMModel2, HMMAligner])
def test_saving_and_new_sentences(kind, tmp_path):
    corpus = [AlignedSent(*pair) for pair in [*random_pairs(1), ([], ["v"]), (["a"], [])]]
    model = kind(iter(corpus), 3)
    model.save(path := tmp_path / "model")
    for copy in kind.load(path), pickle.loads(pickle.dumps(model)):
        assert copy.align_all((each.words, each.mots) for each in corpus) == corpus
        assert copy.align((["new"] * 9, ["v"])).alignment.links() == []
    with container.load(path, "word aligner", 1) as (data, arrays):
        cut = {
            name: np.array(array[:-1]) if name != "starts" else array
            for name, array in arrays.items()
        }
        container.save(tmp_path / "bad", "word aligner", 1, data | {"words": []}, cut)
    with pytest.raises(ModelError, match="damaged"):
        kind.load(tmp_path / "bad")


@pytest.mark.parametrize("seed", range(40))
def test_phrases_are_the_consistent_boxes(seed):
    rng = random.Random(seed)
    n, m, longest = rng.randint(1, 6), rng.randint(1, 6), rng.randint(0, 4)
    links = {(rng.randrange(n), rng.randrange(m)) for _ in range(rng.randint(0, 6))}
    wanted = {
        ((a, b), (c, d))
        for a, b, c, d in product(range(n + 1), range(n + 1), range(m + 1), range(m + 1))
        if any(a <= i < b for i, _ in links)
        and all((a <= i < b) == (c <= j < d) for i, j in links)
        and max(b - a, d - c) <= (longest or 9)
    }
    assert {pair[:2] for pair in phrase_extraction("w " * n, "m " * m, links, longest)} == wanted


def test_symmetrising():
    one, other = "0-0 1-1 2-1 4-4 5-0", "0-0 1-1 1-2"
    assert str(symmetrize(one, other, "intersection")) == "0-0 1-1"
    assert str(symmetrize(one, other, "grow-diag")) == "0-0 1-1 1-2 2-1"
    assert grow_diag_final_and(6, 5, one, other) == [(0, 0), (1, 1), (1, 2), (2, 1), (4, 4)]
    assert symmetrize(one, other, "grow-diag-final") == symmetrize(one, other, "union")


def test_error_rate():
    sure, found = Alignment([(0, 0), (1, 1)]), Alignment([(0, 0), (1, 2), (2, 2), (3, None)])
    assert alignment_error_rate(sure, found) == pytest.approx(1 - 2 / 5)
    assert alignment_error_rate(sure, found, Alignment([(2, 2)])) == pytest.approx(1 - 3 / 5)


@pytest.mark.parametrize("grid", [False, True])
def test_pictures_keep_text_as_text(grid):
    picture = AlignedSent(["<b>", "집"], ["&"], [(0, 0), (1, None)]).to_svg(grid=grid)
    assert [x.text for x in ElementTree.fromstring(picture) if x.tag.endswith("text")] == [
        "<b>",
        "집",
        "&",
    ]
    assert ElementTree.fromstring(AlignedSent([], []).to_svg(grid=grid)).get("width")


def test_bad_input():
    with pytest.raises(ArgumentTypeError, match="tokenized"):
        IBMModel1([("das Haus", "the house")], 1)
    with pytest.raises(ArgumentError, match="no words"):
        IBMModel1([], 1)
    with pytest.raises(ArgumentError, match="0-3 is outside"):
        AlignedSent(["a"], ["b"], "0-3")
    with pytest.raises(LimitError, match="pair 1"):
        HMMAligner([(["a"] * 2001, ["b"])])


def test_reading_links():
    assert Alignment.fromstring(" 0-0\t12-3\n") == {(0, 0), (12, 3)}
    assert Alignment([(0, 1), (2, None, "P")]).invert() == {(1, 0), (None, 2, "P")}
    for wrong in ["1-", "-1", "1", "1-2-3", "1?2", "1-" + "9" * 30]:
        with pytest.raises(FormatError, match="is not a link"):
            Alignment.fromstring(f"0-0 {wrong} 1-1")
