"""The ARPA text format, which KenLM, SRILM and speech decoders read and write."""

import re
from collections.abc import Iterator

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.core.errors import FormatError, SyntagmaError
from syntagma.core.reading import read_pieces, source_name
from syntagma.core.writing import StrPath, write_packed
from syntagma.lm._kernels.listing import Lines
from syntagma.lm.table import Table
from syntagma.lm.trie import END_MARK, START, START_MARK, UNKNOWN, listed

_NEVER = -99  # The format's logarithm of 0.
_UNLISTED = 1e-100  # For the unknown word, if a file lacks it. KenLM does the same.
_UNKNOWN = "<unk>"
_BLANK = re.compile(r"[\x00-\x20\ud800-\udfff]")
_ESCAPE = re.compile(r"<U\+([0-9A-F]{4})>")
_SIZE = re.compile(r"ngram\s+(\d+)\s*=\s*(\d+)", re.IGNORECASE)
_ROWS = 1 << 16


def _spelled(table: Table, path: StrPath) -> list[str]:
    """A blank character is written by its number. No reader would find a word with a blank."""
    names = [START_MARK, END_MARK, _UNKNOWN]
    for name in table.names[UNKNOWN + 1 :]:
        if table.characters and _BLANK.fullmatch(name):
            name = f"<U+{ord(name):04X}>"
        elif name == _UNKNOWN:
            cause = "ARPA would take the word <unk> for the unknown word"
            fix = 'Train with Vocabulary(unk_label="<unk>"), or use save'
            raise FormatError(cause, at=path, fix=fix)
        elif not name or _BLANK.search(name):
            cause = f"ARPA parts words by spaces, and cannot hold the word {name!r}"
            raise FormatError(cause, at=path, fix="Join its parts with _ for training, or use save")
        names.append(name)
    return names


def _logs(values: Numbers) -> list[float]:
    return np.log10(values.clip(10.0**_NEVER)).tolist()  # type: ignore[no-any-return]


def _powers(logs: Numbers) -> Numbers:
    return np.where(logs > _NEVER, 10**logs, 0)


def _pieces(table: Table, names: list[str]) -> Iterator[str]:
    trie, spellings = table.trie, np.array(names, object)
    sizes = np.diff(trie.bounds).tolist()
    yield "\\data\\\n" + "".join(f"ngram {n}={size}\n" for n, size in enumerate(sizes, 1))
    for length in range(1, trie.depth + 1):
        yield f"\n\\{length}-grams:\n"
        inner = length < trie.depth
        layout = "%.8g\t" + " ".join(["%s"] * length) + "\t%.8g" * inner + "\n"
        for first in range(trie.bounds[length - 1], trie.bounds[length], _ROWS):
            nodes = np.arange(first, min(first + _ROWS, trie.bounds[length]))
            words = spellings[trie.rows(length, nodes).T].tolist()
            weights = [_logs(table.backoffs[nodes])] if inner else []
            rows = zip(_logs(table.probabilities[nodes].clip(max=1)), *words, *weights, strict=True)
            yield "".join(map(layout.__mod__, rows))
    yield "\n\\end\\\n"


def write(table: Table, path: StrPath) -> None:
    names = _spelled(table, path)
    with write_packed(path) as stream:
        for piece in _pieces(table, names):
            stream.write(piece.encode())


def _blocks(path: StrPath, encoding: str | None) -> Iterator[bytes]:
    held: list[str] = []
    for piece in read_pieces(path, encoding):
        whole, end, rest = piece.rpartition("\n")
        if end:
            yield "".join([*held, whole, end]).encode("utf-8", "surrogatepass")
            held = []
        held.append(rest)
    yield "".join([*held, "\n"]).encode("utf-8", "surrogatepass")


class _Reader:
    def __init__(self, path: StrPath, encoding: str | None) -> None:
        self.lines = Lines(_blocks(path, encoding), [START_MARK, END_MARK, _UNKNOWN])
        self.name = source_name(path)

    def fault(self, cause: str, fix: str | None = None) -> FormatError:
        return FormatError(cause, at=f"{self.name}:{self.lines.number}", fix=fix)

    def sizes(self) -> list[int]:
        if "\\data\\" not in iter(self.lines.line, None):
            fix = "Name an ARPA file; a saved model opens with load"
            raise FormatError("it has no \\data\\ line", at=self.name, fix=fix)
        sizes: list[int] = []
        while found := _SIZE.fullmatch(self.lines.line() or ""):
            if int(found[1]) != len(sizes) + 1:
                break
            sizes.append(int(found[2]))
        if not sizes or not sizes[0]:
            raise self.fault("expected the number of words, as in `ngram 1=100`")
        return sizes

    def expect(self, heading: str) -> None:
        if self.lines.last() != heading:
            raise self.fault(f"expected {heading}", "If the file was cut short, copy it again")

    def section(self, length: int, size: int) -> tuple[Numbers, Numbers]:
        """Return the words of each n-gram, and its two logarithms."""
        self.expect(f"\\{length}-grams:")
        try:
            codes, values = self.lines.ngrams(length)
        except SyntagmaError:
            raise
        except ValueError:
            cause = f"expected a log probability, {length} word(s), and perhaps a backoff weight"
            raise self.fault(cause) from None
        except KeyError as error:
            raise self.fault(f"the word {error} is not among the 1-grams") from None
        logs = np.frombuffer(values).reshape(-1, 2)
        if len(logs) != size:
            cause = f"the header promises {size:,} {length}-grams, but there are {len(logs):,}"
            raise self.fault(cause, "If the file was cut short, copy it again")
        return np.frombuffer(codes, np.int32).reshape(-1, length), logs


def read(path: StrPath, characters: bool, encoding: str | None) -> Table:
    reader = _Reader(path, encoding)
    sections = [reader.section(n, size) for n, size in enumerate(reader.sizes(), 1)]
    reader.expect("\\end\\")
    names = reader.lines.names
    if "<UNK>" in names and UNKNOWN not in sections[0][0]:  # Some tools write it in capitals.
        code = names.index("<UNK>")
        names[UNKNOWN] = names.pop(code)
        sections = [(np.where(r == code, UNKNOWN, r - (r > code)), logs) for r, logs in sections]
    # Some tools list n-grams such as `<s> <s>`, which no sentence reaches.
    for i, (rows, logs) in enumerate(sections):
        if i and (rows[:, 1:] == START).any():
            reached = (rows[:, 1:] != START).all(axis=1)
            sections[i] = rows[reached], logs[reached]
    trie, nodes = listed([rows for rows, _ in sections], len(names))
    probabilities, backoffs = np.full(trie.bounds[-1], np.nan), np.ones(trie.bounds[-1])
    probabilities[:UNKNOWN], probabilities[UNKNOWN] = 0, _UNLISTED
    for found, (_, logs) in zip(nodes, sections, strict=True):
        probabilities[found] = _powers(logs[:, 0])
        if logs[:, 1].any():  # The longest n-grams, which are the most, have no weights.
            backoffs[found] = _powers(logs[:, 1])
    probabilities[START] = 0
    for length in range(2, trie.depth + 1):  # A pruned file may lack parts of its n-grams.
        own = probabilities[trie.level(length)]
        if (absent := np.isnan(own)).any():
            weights = backoffs[trie.level(length - 1)][trie.parents(length)]
            own[absent] = (weights * probabilities[trie.suffixes(length)])[absent]
    if characters:
        names = [chr(int(m[1], 16)) if (m := _ESCAPE.fullmatch(name)) else name for name in names]
    ids = dict(zip(names, range(len(names)), strict=True))
    if len(ids) < len(names):
        raise FormatError("a character is spelled in two ways", at=reader.name)
    return Table(ids, trie, probabilities, backoffs[: trie.bounds[-2]].copy(), characters)
