import gzip
import math
import random

import numpy as np
import pytest

from syntagma.core import container
from syntagma.core.errors import FormatError, ModelError
from syntagma.lm import LanguageModel
from syntagma.lm._kernels.listing import Lines

SMOOTHINGS = list(LanguageModel.smoothings)
# As SRILM leaves a pruned model: no <unk>, absent weights, and no "b a" under "a b a".
PRUNED = """A title

\\data\\
ngram 1=4
ngram 2=2
ngram 3=1

\\1-grams:
-0.6\t</s>
-99\t<s>\t-0.2
-0.4\ta\t-0.3
-0.5\tb\t-0.25

\\2-grams:
-0.1\t<s> a
-0.2\ta b\t-0.15

\\3-grams:
-0.05\ta b a

\\end\\
"""


def assert_normalised(model, sentences):
    for sentence in sentences:
        for stop in range(len(sentence) + 1):
            assert sum(model.distribution(["<s>", *sentence[:stop]]).values()) == pytest.approx(1)


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
def test_round_trips(smoothing, corpus, tmp_path):
    model = LanguageModel.train(corpus(1, 99, 30), order=4, smoothing=smoothing, min_count=2)
    tests, path = corpus(1, 9, 30) + corpus(2, 9, 33), tmp_path / "saved"
    expected = model.logprobs(tests)
    model.save(path)
    loaded = LanguageModel.load(path)
    assert (type(loaded), loaded.vocab, repr(loaded)) == (type(model), model.vocab, repr(model))
    assert loaded.logprobs(tests).tolist() == expected.tolist()
    assert loaded.score("w0") == model.score("w0")
    model.to_arpa(arpa := tmp_path / "saved.arpa.gz")
    assert LanguageModel.from_arpa(arpa).logprobs(tests) == pytest.approx(expected)
    rounded = LanguageModel.from_arrays(*model.to_arrays(bits=8, prefix="lm."), prefix="lm.")
    assert rounded.logprobs(tests) == pytest.approx(expected, abs=0.2)
    if smoothing != "stupid-backoff":
        assert_normalised(rounded, tests)


@pytest.mark.parametrize("smoothing", [name for name in SMOOTHINGS if name != "stupid-backoff"])
def test_pruning_stays_normalised(smoothing, corpus):
    sentences = corpus(3, 200, 20)
    model = LanguageModel.train(sentences, order=4, smoothing=smoothing)
    for size in (23, 60, 500):
        small = model.pruned(size=size)
        assert sum(small.sizes) == size
        assert_normalised(small.pruned(size=max(23, size // 2)), sentences[:5])
        assert_normalised(small, sentences[:5])
    common = model.pruned(min_count=3)
    assert common.sizes[2] == sum(n >= 3 for d in model.counts[3].values() for n in d.values())
    assert_normalised(common, sentences[:5])


@pytest.mark.parametrize("seed", range(3))
def test_pruning_drops_what_changes_least(seed, corpus):
    model = LanguageModel.train(corpus(seed, 30, 5), order=2)

    def divergence(context, dropped):
        own, lower = model.distribution(context), model.distribution()
        others = [word for word in own if word == dropped or not model.counts[context][word]]
        weight = sum(map(own.get, others)) / sum(map(lower.get, others))
        bits = sum(own[word] * math.log2(own[word] / (weight * lower[word])) for word in others)
        return bits * model.counts[context].N()

    ranked = sorted((divergence(c, w), c, w) for c in model.counts[2] for w in model.counts[c])
    small = model.pruned(size=sum(model.sizes) - 9)
    kept = [small.score(word, c) == model.score(word, c) for _, c, word in ranked]
    assert all(kept[9:])
    assert small.sizes[1] == len(kept[9:])


@pytest.mark.parametrize("smoothing", ["modified-kneser-ney", "witten-bell", "laplace"])
@pytest.mark.parametrize("order", [2, 3, 5])
def test_kenlm_scores_our_files_as_we_do(smoothing, order, corpus, tmp_path):
    kenlm = pytest.importorskip("kenlm")
    whole = LanguageModel.train(corpus(5, 300, 60), order=order, smoothing=smoothing)
    lines = [" ".join(each) for each in corpus(5, 30, 60) + corpus(6, 30, 70)]
    for model in (whole, whole.pruned(size=400)):
        model.to_arpa(path := tmp_path / "ours.arpa")
        theirs = kenlm.Model(str(path))
        ours = model.logprobs(lines, split=True, base=10)
        assert ours.tolist() == pytest.approx([*map(theirs.score, lines)], abs=1e-4)


@pytest.mark.parametrize(
    "encoded",
    [
        PRUNED.encode(),
        PRUNED.replace("\n", "\r\n").replace("\t", "  ").encode("utf-16"),
        PRUNED.rstrip().encode("utf-8-sig"),
    ],
)
def test_a_pruned_file_from_elsewhere(encoded, tmp_path):
    (path := tmp_path / "pruned.lm.gz").write_bytes(gzip.compress(encoded))
    model = LanguageModel.from_arpa(path)
    assert model.logprob(["a", "b", "a"], base=10) == pytest.approx(-0.1 - 0.2 - 0.05 - 0.3 - 0.6)
    assert math.log10(model.score("a", ["b"])) == pytest.approx(-0.25 - 0.4)
    assert model.logprob(["gub"], base=10) == pytest.approx(-0.2 - 100 - 0.6)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\\data\\", "", "no .data. line"),
        ("ngram 2=2", "ngram 2=3", "promises 3 2-grams"),
        ("\\end\\", "", "expected .end."),
        ("a b a", "a b c", ":19: the word 'c'"),
        ("-0.4\ta", "nan\ta", ":11: expected a log probability"),
        ("-0.1\t<s> a", "-0.1\ta", ":15: expected a log probability"),
    ],
)
def test_bad_arpa(old, new, message, tmp_path):
    (path := tmp_path / "bad.arpa").write_text(PRUNED.replace(old, new))
    with pytest.raises(FormatError, match=message):
        LanguageModel.from_arpa(path)


def test_blanks_in_arpa(tmp_path):
    path = tmp_path / "blank.arpa"
    with pytest.raises(FormatError, match="'New York'"):
        LanguageModel.train([["New York"]]).to_arpa(path)
    assert not path.exists()
    model = LanguageModel.train(["to be\tor\xa0not"], unit="character")
    model.to_arpa(path)
    again = LanguageModel.from_arpa(path, unit="character")
    assert again.logprob("be\tor to") == pytest.approx(model.logprob("be\tor to"))


@pytest.mark.parametrize("bits", [None, 8])
def test_a_forged_file_is_refused_or_harmless(bits, corpus, tmp_path):
    sentences, rng, path = corpus(7, 15, 6), random.Random(0), tmp_path / "forged"
    data, arrays = LanguageModel.train(sentences, order=4).to_arrays(bits=bits)
    refused = 0
    for _ in range(150):
        name = rng.choice(list(arrays))
        forged = arrays[name].copy()
        forged.flat[rng.randrange(forged.size)] = np.array(rng.choice([-1, 0, 1, 3, 99, 2**30]))
        container.save(path, "language model", 1, data, {**arrays, name: forged})
        try:
            model = LanguageModel.load(path)
        except ModelError:
            refused += 1
        else:
            assert not np.isnan(model.logprobs(sentences)).any()
            assert len(model.generate(9, random_seed=0)) == 9
    assert refused > 20


def test_arpa_numbers_are_read_as_python_reads_them():
    rng = random.Random(0)
    texts = ["-0", "-.5", "-5.", "-1e-3", "-inf", "-0.1234567890123456789", "0", "-123456789012345"]
    texts += [f"{-(10 ** rng.uniform(-6, 2)):.{rng.randint(0, 16)}f}" for _ in range(2000)]
    block = "".join(f" {text}\tw{i}é\n" for i, text in enumerate(texts)).encode()
    logs = Lines(iter([block]), []).ngrams(1)[1]
    assert memoryview(logs).cast("d").tolist()[::2] == [*map(float, texts)]
    for bad in "-", ".", "-.", "-1.2.3", "-1-2", "nan":
        with pytest.raises(ValueError, match=r"float|^$"):
            Lines(iter([f"{bad} a\n".encode()]), []).ngrams(1)


def test_arpa_words_that_differ_late_or_in_control_characters_stay_apart(tmp_path):
    stems = ["", "abcdef", "abcdefg", "abcdefgh", "é" * 8, "x" * 40]
    words = [stem + end for stem in stems for end in ("a", "b", "\x01", "\x02", "\x01a", "\x01b")]
    lines = ["\\data\\", f"ngram 1={len(words)}", f"ngram 2={len(words)}", "\\1-grams:"]
    lines += [f"-3  {word}" for word in words] + ["\\2-grams:"]
    lines += [f" -{i / 20}\t{word} {word} " for i, word in enumerate(words, 1)] + ["\\end\\"]
    (tmp_path / "m.arpa").write_text("\n".join(lines), "utf-8")
    model = LanguageModel.from_arpa(tmp_path / "m.arpa", encoding="utf-8")
    for i, word in enumerate(words, 1):
        assert model.score(word, [word]) == pytest.approx(10 ** (-i / 20))
