import math
import pickle
import random
import unicodedata
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

import pytest

from syntagma.core.errors import (
    ArgumentError,
    ArgumentTypeError,
    FileError,
    FormatError,
    LimitError,
    ModelError,
)
from syntagma.tokenize import MaxMatchTokenizer, UnigramTokenizer
from syntagma.tokenize.wordcounts import word_counts

WORDS = ["研究", "研究生", "生命", "命", "起源"]
KINDS = [MaxMatchTokenizer, partial(MaxMatchTokenizer, direction="backward"), UnigramTokenizer]
each_kind = pytest.mark.parametrize("kind", KINDS, ids=["forward", "backward", "unigram"])


def test_the_classroom_example():
    found = ["/".join(kind(WORDS).tokenize("研究生命起源")) for kind in KINDS]
    assert found == ["研究生/命/起源", "研究/生命/起源", "研究/生命/起源"]


def random_case(seed, letters):
    rng = random.Random(seed)
    size = 3000 if seed % 10 == 0 else rng.randint(1, 12)  # A large trie is laid out differently.
    words = (
        "".join(rng.choices(letters, k=rng.randint(1, 9 if size > 99 else 4))) for _ in range(size)
    )
    counts = {word: rng.randint(1, 99) for word in words}
    return counts, "".join(rng.choices(letters, k=rng.choice([0, 1, 5, 8, 12, 20, 30, 60, 600])))


def greedy(text, words):
    tokens = []
    while text:
        tokens.append(next((text[:n] for n in range(9, 0, -1) if text[:n] in words), text[0]))
        text = text[len(tokens[-1]) :]
    return tokens


@pytest.mark.parametrize("letters", ["甲乙丙", "abc", "กขค", "𠀀甲𠀁"])
def test_maximum_matching_is_greedy(letters):
    for seed in range(150):
        counts, text = random_case(seed, letters)
        assert MaxMatchTokenizer(counts).tokenize(text) == greedy(text, counts)
        mirrored = greedy(text[::-1], {word[::-1] for word in counts})
        backward = MaxMatchTokenizer(counts, direction="backward").tokenize(text)
        assert backward == [token[::-1] for token in reversed(mirrored)]


@pytest.mark.parametrize("letters", ["甲乙丙", "abc", "กขค", "𠀀甲𠀁"])
def test_the_lattice_finds_the_likeliest_words(letters):
    for seed in range(80):
        counts, text = random_case(seed, letters)
        total = sum(counts.values())
        scores = {word: math.log(count / total) for word, count in counts.items()}
        rarest, mean = min(scores.values()), sum(s * math.exp(s) for s in scores.values())
        syllable = rarest - math.log(2) / 2
        alphabet = max(min(mean / 2, -math.log(26)), syllable)
        further = {"abc": alphabet, "กขค": syllable}.get(letters, -1e9)

        @cache
        def score(word, scores=scores, opening=rarest - math.log(2), further=further):  # noqa: B008
            return scores.get(word, opening + further * (len(word) - 1))

        tokenizer = UnigramTokenizer(counts)
        tokens, best = tokenizer.tokenize(text), [0]
        reach = max([12, *map(len, tokens)])
        for end in range(1, len(text) + 1):
            best.append(max(best[i] + score(text[i:end]) for i in range(max(0, end - reach), end)))
        assert "".join(tokens) == text
        assert sum(map(score, tokens)) == pytest.approx(best[-1], rel=1e-5, abs=1e-6)
        steps = tokenizer.steps(text)
        assert [step.word for step in steps if step.chosen] == tokens
        assert all(abs(step.log_probability - score(step.word)) < 1e-3 for step in steps)
        spans = ((i, j) for i in range(len(text)) for j in range(i + 1, min(i + 9, len(text)) + 1))
        assert [s[:2] for s in steps if s.known] == [
            (i, j) for i, j in spans if text[i:j] in counts
        ]


def test_steps_of_maximum_matching():
    assert MaxMatchTokenizer(WORDS).steps("研究生命吗") == [
        (0, 3, ("研究", "研究生"), "研究生"),
        (3, 4, ("命",), "命"),
        (4, 5, (), "吗"),
    ]
    assert MaxMatchTokenizer(WORDS, direction="backward").steps("研究生命") == [
        (2, 4, ("命", "生命"), "生命"),
        (0, 2, ("研究",), "研究"),
    ]


@each_kind
@pytest.mark.parametrize(
    "expected",
    [
        "研究 T恤 和 iPhone15 LOOK",
        "研究 3.50 元 ， 1,000 个 ！",
        "见 https://zh.example.org/wiki/研究生 。 或 a.b@example.org 研究",
        "卡拉OK 👨‍👩‍👧 研究 🇨🇳 학교에 命",
        "3 年 - 5 年",
        "葛\U000e0100 研究 \ud800 命",
    ],
)
def test_mixed_text(kind, expected):
    tokenizer = kind([*WORDS, "t恤", "卡拉OK", "ok"])
    text = expected.replace(" ", "").replace("15L", "15 L")
    assert tokenizer.tokenize(text) == expected.split()


@each_kind
def test_thai_syllables_stay_whole(kind):
    assert kind(["ก", "กา", "ไป", "ป", "น", "ก.ค."]).tokenize("ไปกาน้ำเก ก.ค.") == [
        *["ไป", "กา", "น้ำเก"[: 5 if kind is UnigramTokenizer else 3]],
        *["เก"] * (kind is not UnigramTokenizer),
        "ก.ค.",
    ]


def test_unspaced_english():
    counts = dict.fromkeys("top songs of don't know now playing a i it is".split(), 50)
    split = UnigramTokenizer(counts).tokenize
    assert split("Top10songsOf2.5 #NowPlaying") == "Top 10 songs Of 2.5 # Now Playing".split()
    assert split("idon’tknowzqxjv") == ["i", "don’t", "know", "zqxjv"]
    assert split("nowplaying.com @nowplaying :D") == ["nowplaying.com", "@nowplaying", ":D"]
    assert UnigramTokenizer(counts, split_latin=False).tokenize("itis") == ["itis"]
    assert UnigramTokenizer({"研究": 9, "it": 1, "is": 1}).tokenize("itis") == ["itis"]
    assert UnigramTokenizer([*WORDS, "it", "is"], split_latin=True).tokenize("itis") == ["it", "is"]


@each_kind
@pytest.mark.parametrize("split_latin", [False, True])
def test_any_text_is_cut_into_slices(kind, split_latin):
    rng = random.Random(1)
    pieces = [*"研究生命กเาか가aB1.,'#@/:-+ \n\0\u0301\u0e49\u200d\ud800😀。", "http://", ".com"]
    tokenizer = kind([*WORDS, "a", "ก", "か", "a.", "\u0301", "a b"], split_latin=split_latin)
    for size in [*range(12)] * 150 + [100_000]:
        text = "".join(rng.choices(pieces, k=size))
        tokens, spans = tokenizer.tokenize(text), list(tokenizer.span_tokenize(text))
        assert [text[start:end] for start, end in spans] == tokens
        assert "".join(tokens) == "".join(text.replace("\0", "").split())
        for start, _ in spans:
            assert not (start and unicodedata.combining(text[start])) or text[start - 1] in " \n\0"


@each_kind
def test_the_longest_words_and_clusters(kind):
    assert kind(["甲" * 255]).tokenize("甲" * 255 * 9) == ["甲" * 255] * 9
    nested = kind(["甲" * size for size in range(1, 256)])
    assert len(nested.tokenize("甲" * 255 * 5)) == 5
    assert nested.tokenize("甲" + "x" * 2000 + "甲") == ["甲", "x" * 2000, "甲"]


@each_kind
def test_saving_pickling_and_threads(kind, tmp_path):
    tokenizer = kind({"研究": 9, "研究生": 2.5, "生命": 7, "\ud800": 1}, split_latin=True)
    tokenizer.save(tmp_path / "saved")
    texts = ["研究生命" * size for size in (1, 9, 20_000)] * 6
    expected = [*map(tokenizer.tokenize, texts)]
    for copy in (type(tokenizer).load(tmp_path / "saved"), pickle.loads(pickle.dumps(tokenizer))):
        assert repr(copy) == repr(tokenizer)
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(copy.tokenize, texts)) == expected
    other = MaxMatchTokenizer if kind is UnigramTokenizer else UnigramTokenizer
    with pytest.raises(ModelError, match="this is a saved"):
        other.load(tmp_path / "saved")


COUNTS = {"研究": 1200, "生命": 30, "起源": 5}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "研究 1200 vn\n生命 30 n\n起源 5\n"),
        ("a.txt", "# My words, 2020\r\n\r\n 研究   1,200\r\n生命\u300030\r\n起源 5\r\n废 0"),
        ("a.txt", "   1200 研究\n     30 生命\n      5 起源\n"),
        ("a.txt", "词语 词频\n研究 1200\n生命 30\n起源 5\n"),
        ("a.txt", "研究\t1000\n生命\t30\n起源\t5\n研究\t200\n"),
        ("a.csv", '研究,"1,200"\n"生命", 30\n,\n起源,5\n'),
        ("a.csv", "My list;;\n\nRank;Frequency;Word\n1;1.200;研究\n2;30;生命\n3;5;起源\n"),
        ("a.csv", "Wort,Anzahl\n研究,1200\n生命,30\n起源,5\n"),
        ("a.csv", "word,n\n研究,1200\n生命,30.0\n起源,5\n"),
        ("a.csv", "1,研究,1200\n2,生命,30\n3,起源,5\n"),
        ("a.tsv", "word\tpos\tcount\n研究\tv\t1200\nword\tpos\tcount\n生命\tn\t30\n起源\t\t5\n"),
    ],
)
def test_files_with_counts(tmp_path, name, content, encoding):
    (tmp_path / name).write_bytes(content.encode(encoding))
    assert word_counts(tmp_path / name) == COUNTS


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.txt", 'word\ncount\n10\n#\nC#\n"\n,\n', 'word count 10 C# " ,'.split()),
        ("a.txt", "研究 n\n生命\nNew York\n", ["研究", "生命", "New York"]),
        ("a.csv", "Word\n研究\n生命\n", ["研究", "生命"]),
        ("a.csv", "id,word\n1,研究\n2,生命\n", ["研究", "生命"]),
        ("a.csv", "tag,word\nv,研究\nn,生命\n", ["研究", "生命"]),
        ("a.tsv", "研究\tstudy\n生命\tlife\n", ["研究", "生命"]),
    ],
)
def test_files_without_counts(tmp_path, name, content, expected):
    (tmp_path / name).write_text(content, "utf-8")
    assert word_counts(str(tmp_path / name)) == dict.fromkeys(expected, 1)


def test_fractions_and_missing_counts(tmp_path):
    (path := tmp_path / "a.txt").write_text("a 1.250\nb 0.5\nc\nd 2e1\n")
    assert word_counts(path) == {"a": 1.25, "b": 0.5, "c": 1.25, "d": 20}
    assert word_counts(word for word in ["a", "b\n", "a", ""]) == Counter("aab")


def test_a_legacy_encoding_is_named_and_never_guessed(tmp_path):
    for words, encoding in [
        ("학교\n나라", "cp949"),
        ("แมว\nรัก", "cp874"),
        ("\n".join(WORDS), "gbk"),
    ]:
        (path := tmp_path / "a.txt").write_text(words, encoding)
        with pytest.raises(FormatError, match="encoding"):
            UnigramTokenizer(path)
    assert UnigramTokenizer(path, encoding="gbk").tokenize("研究生命") == ["研究", "生命"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a 1\nb -2\n", "a.txt:2: '-2' is not a count"),
        ("word,count\na,1\nb,many\n", "a.txt:3: 'many' is not a count"),
        ("a,1,2\nb,3,4\n", "several columns"),
        ("研究,生命,起源", "one line"),
        ("\n\n", "no words"),
        ("", "no words"),
    ],
)
def test_bad_files(tmp_path, content, message):
    (tmp_path / "a.txt").write_text(content, "utf-8")
    with pytest.raises((FormatError, ArgumentError), match=message):
        MaxMatchTokenizer(tmp_path / "a.txt")


@pytest.mark.parametrize(
    ("dictionary", "error"),
    [
        ([], ArgumentError),
        ({"a": -1.5}, ArgumentError),
        ({"a": 1, "b": math.nan}, ArgumentError),
        ({"a": "1"}, ArgumentError),
        ({1: 1}, ArgumentTypeError),
        (None, ArgumentTypeError),
        (["a" * 256], LimitError),
        ("no such file", FileError),
    ],
)
def test_bad_dictionaries(dictionary, error):
    with pytest.raises(error):
        UnigramTokenizer(dictionary)


def test_bad_arguments():
    with pytest.raises(ArgumentError, match="Did you mean backward"):
        MaxMatchTokenizer(WORDS, direction="backwards")
    with pytest.raises(ArgumentTypeError, match="Decode"):
        MaxMatchTokenizer(WORDS).tokenize(b"a")


def test_a_dictionary_may_be_pairs_of_words_and_counts():
    pairs = [("研究", 1), ("研究生", 90), ("生命", 1), ("命", 20)]
    assert UnigramTokenizer(iter(pairs)).tokenize("研究生命") == ["研究生", "命"]


def test_a_word_in_two_pairs_or_lines_counts_twice(tmp_path):
    (tmp_path / "words.txt").write_text("ab 2\n c \t ٣ x\nab 05 n\n# no 9\nc 1\n", "utf-8")
    assert word_counts(tmp_path / "words.txt") == {"ab": 7, "c": 4}
    assert word_counts([("ab", 2), ("c", 4), ("ab", 5)]) == {"ab": 7, "c": 4}
