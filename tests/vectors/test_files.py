import numpy as np
import pytest

from syntagma import SyntagmaError
from syntagma.vectors import WordVectors

WORDS = ["2", "café", "猫", "#", '"', "a\xa0b", *(f"w{i}" for i in range(1500))]
SPACE = WordVectors(WORDS, np.random.default_rng(0).normal(size=(len(WORDS), 12)))
PAIR = np.array([0.5, -1], "<f4").tobytes()


def _read(tmp_path, content, **settings):
    (tmp_path / "v").write_bytes(content)
    return WordVectors.read(tmp_path / "v", **settings)


@pytest.mark.parametrize("name", ["v", "v.gz"])
@pytest.mark.parametrize("form", ["word2vec", "binary", "glove"])
def test_round_trip(form, name, tmp_path):
    SPACE.write(tmp_path / name, form)
    for limit in (None, 3, 10**6):
        read = WordVectors.read(tmp_path / name, limit=limit)
        assert read.words == WORDS[:limit]
        assert np.array_equal(read.vectors, SPACE.vectors[:limit])


@pytest.mark.parametrize("name", ["v.txt", "v.bin", "v.bin.bz2"])
def test_gensim_reads_ours_and_we_read_its(name, tmp_path):
    models, path = pytest.importorskip("gensim.models"), str(tmp_path / name)
    SPACE.write(path)
    theirs = models.KeyedVectors.load_word2vec_format(path, binary="bin" in name)
    theirs.save_word2vec_format(path, binary="bin" in name)
    read = WordVectors.read(path)
    assert read.words == theirs.index_to_key == WORDS
    assert np.array_equal(read.vectors, SPACE.vectors)


@pytest.mark.parametrize("seed", range(3))
def test_short_binary_vectors_are_not_taken_for_text(seed, tmp_path):
    for vectors in np.random.default_rng(seed).normal(size=(60, 3, seed + 1)).astype("<f4"):
        rows = (b"%c %s\n" % (97 + i, row.tobytes()) for i, row in enumerate(vectors))
        content = b"3 %d\n" % (seed + 1) + b"".join(rows)
        assert np.array_equal(_read(tmp_path, content).vectors, vectors)


@pytest.mark.parametrize(
    "content",
    [
        "2 2\r\ncafé 0.5 -1 \r\n\r\nb 0.5 -1".encode("utf-8-sig"),
        "café\t5e-1\t-1\rb  .5  -1.0\r".encode("cp1252"),
        "2 2\ncafé 0.5 -1\nb 0.5 -1\n".encode("utf-16"),
        "\ncafé 0.5 -1\nb 0.5 -1\nb 7 7\n".encode(),
        "2 2\ncafé ".encode() + PAIR + b"b " + PAIR,
    ],
)
def test_files_as_they_come(content, tmp_path):
    read = _read(tmp_path, content)
    assert (read.words, read.vectors.tolist()) == (["café", "b"], [[0.5, -1]] * 2)


def test_spaces_and_bad_bytes_in_words(tmp_path):
    read = _read(tmp_path, b"a 1 2\n. . . 1 2\nApollo 11 1.0 2.0\n\xd0\xb4\xd0 1 2\n")
    assert read.words == ["a", ". . .", "Apollo 11", "д\\xd0"]
    read.write(tmp_path / "again")
    assert WordVectors.read(tmp_path / "again").words == read.words
    with pytest.raises(SyntagmaError, match="cannot hold the word"):
        read.write(tmp_path / "v.bin")
    assert _read(tmp_path, "да 1 2".encode("koi8-r"), encoding="koi8-r").words == ["да"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no vectors"),
        (b"Some plain prose\n", "v:1: expected a word"),
        (b"a 1 2\n\nb 1 2\nc 1\n", "v:4: expected .* length 2, but its length is 1"),
        (b"a 1 2\nb 1 2\nc 1 2 3\n", "v:3: .* 3"),
        (b"2 2\na 0.1 0.2\nb 0.1 0.2 0.3\n", "v:3"),
        (b"2 2\na 1 x\nb 1 2\n", "v:2"),
        (b"a 1 2\nb nan 2\n", "v:2: a number is not finite"),
        (b"3 2\na 1 2\n", "promises 3 words"),
        (b"2 2\na " + PAIR + b"b " + PAIR[:5], "cut short at word 2"),
        (b"9 999999\na 1", "expected a word"),
        (b"SYNTAGMA\x01\0", "WordVectors.load"),
    ],
)
def test_bad_files(content, message, tmp_path):
    with pytest.raises(SyntagmaError, match=message):
        _read(tmp_path, content)
