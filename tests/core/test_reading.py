import gzip
import random

import pytest

from syntagma.core import container
from syntagma.core.errors import ArgumentError, FileError, FormatError
from syntagma.core.reading import find_files, read_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.fixture
def read(tmp_path):
    def read(content, encoding=None):
        (tmp_path / "in.txt").write_bytes(content)
        return read_text(tmp_path / "in.txt", encoding)

    return read


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "text", ["Don’t pay £5 at the café.\n\nGo home.\n", "It is a naïve plan.\n"]
)
def test_encodings_and_line_ends_read_alike(read, encoding, newline, text):
    assert read(text.replace("\n", newline).encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("plain", [65534, 65535, 65536, 300_000])
def test_the_first_accent_may_come_late_or_at_the_edge_of_a_block(read, encoding, plain):
    text = ("plain words. " * 30_000)[:plain] + "’é and more words\n"
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text", ["", "a\0b and more text", "a \x1b[1mbold\x1b[0m word, café", "%PDF is a format"]
)
def test_odd_text_is_still_text(read, text):
    assert read(text.encode(), "utf-8") == text


@pytest.mark.parametrize(
    "text", ["The dog ran home.\0\0 It slept.\0\n", "It is \x1b[32mOK\x1b[0m, all of it."]
)
def test_a_few_control_characters_are_text(read, text):
    assert read(text.encode()) == text


def test_one_odd_pair_does_not_outvote_the_rest(read):
    text = "“Where?” It’s at the café. " * 9 + "IRMÃ”"
    assert read(text.encode("cp1252")) == text


@pytest.mark.parametrize(
    "content",
    [
        random.Random(0).randbytes(3000),
        gzip.compress(b"words and more words. " * 500),
        b"\x89PNG\r\n\x1a\n" + bytes(40),
        b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n1 0 obj\n",
        bytes(100),
        bytes(range(1, 32)) * 20,
    ],
    ids=range(6),
)
def test_binary_files_are_refused(read, content):
    with pytest.raises(FormatError, match=r"in\.txt.*binary"):
        read(content)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Привет, как дела? Это наш новый дом.", "cp1251"), ("これは日本語の文章です。", "shift_jis")],
)
def test_another_encoding_is_named_or_refused_but_never_garbled(read, text, encoding):
    assert read(text.encode(encoding), encoding) == text
    with pytest.raises(FormatError, match="--encoding"):
        read(text.encode(encoding))


def test_damaged_utf8_is_not_taken_for_windows_1252(read):
    assert read("é \ud800 and so on".encode("utf-8", "surrogatepass")) == "é \ud800 and so on"
    with pytest.raises(FormatError, match=r"in\.txt:2"):
        read("The café’s open.\n".encode() + b"It\x92s late.")


def test_wrong_encodings(read):
    with pytest.raises(FormatError, match=r"in\.txt:2: this is not utf-8"):
        read(b"fine\ncaf\xe9\n", "utf-8")
    for name in ("klingon", "base64"):
        with pytest.raises(ArgumentError, match=name):
            read(b"fine", name)


def test_folders(tmp_path):
    for name in ("b.txt", "a/c.txt", ".git/d", ".hidden"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("x")
    assert find_files([tmp_path]) == [tmp_path / "a/c.txt", tmp_path / "b.txt"]
    with pytest.raises(FileError, match="no such file"):
        find_files([tmp_path / "absent"])


def test_a_model_given_for_a_text_is_named_as_one(tmp_path, read):
    container.save(tmp_path / "my.model", "tagger", 1, {}, {})
    with pytest.raises(FormatError, match="a saved model, not text"):
        read_text(tmp_path / "my.model")
    assert read("SYNTAGMA’s manual".encode()) == "SYNTAGMA’s manual"
