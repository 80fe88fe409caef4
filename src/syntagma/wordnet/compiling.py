"""From the text files of WordNet's database to arrays."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from syntagma.core.arrays import offsets_of
from syntagma.core.errors import FormatError
from syntagma.core.garbage import collector_paused
from syntagma.core.reading import read_text
from syntagma.wordnet.names import FILES, MARKERS, PARTS, RELATIONS, TYPES

Table = dict[str, NDArray[Any]]

_CODES = {symbol: code for code, symbol in enumerate(RELATIONS.values())}
_HYPERNYMS = (_CODES["@"], _CODES["@i"])
_MARKER = re.compile(r"\((?:a|p|ip)\)")
_VERSION = re.compile(r"Word[Nn]et ([\d.]+\+?) Copyright")


class _Record(NamedTuple):
    """A line of a data file."""

    part: str
    offset: int
    lexname: int
    type: str
    names: list[str]
    lex_ids: list[int]
    pointers: list[str]  # Four fields for each.
    frames: list[tuple[int, int]]  # With the lemma's number, or 0 for all.
    gloss: str


def source_files(root: Any) -> list[Any]:
    names = [form % name for name in FILES.values() for form in ("data.%s", "index.%s", "%s.exc")]
    return [file for name in [*names, "cntlist.rev"] if (file := root / name).exists()]


def pack_strings(name: str, strings: Iterable[str]) -> Table:
    encoded = [string.encode() for string in strings]
    text = np.frombuffer(b"".join(encoded) + b"\0", np.uint8)
    return {name: text, f"{name}.starts": offsets_of(map(len, encoded), np.int32)}


def pack_lists(name: str, lists: Sequence[Sequence[int]], dtype: Any = np.int32) -> Table:
    values = np.fromiter(chain.from_iterable(lists), dtype)
    return {name: values, f"{name}.starts": offsets_of(map(len, lists), np.int32)}


def sense_key(name: str, kind: str, lexname: int, lex_id: int, head: tuple[str, int] | None) -> str:
    """`head` is the first lemma, and its lex_id, of the adjective that a satellite goes with."""
    tail = f"{head[0]}:{head[1]:02}" if head else ":"
    return f"{name}%{TYPES.index(kind) + 1}:{lexname:02}:{lex_id:02}:{tail}".lower()


def compile_database(root: Any) -> tuple[dict[str, str], Table]:
    with collector_paused(), reporting_damage(root):
        records = [
            _record(part, line) for part in FILES for line in _lines(root / f"data.{FILES[part]}")
        ]
        rows = {(each.part, each.offset): row for row, each in enumerate(records)}
        lemmas = [[_MARKER.sub("", name) for name in each.names] for each in records]
        firsts = offsets_of(map(len, lemmas)).tolist()
        senses, names = _index(root, rows, records, lemmas, firsts)
        links, lemma_links = _links(records, rows, firsts, names)
        words = sorted({word for word, _ in senses}, key=str.encode)
        exceptions = _exceptions(root)
        arrays: Table = {
            "offsets": np.array([each.offset for each in records], np.int32),
            "parts": np.array([PARTS.index(each.part) for each in records], np.uint8),
            "types": np.array([TYPES.index(each.type) for each in records], np.uint8),
            "lexnames": np.array([each.lexname for each in records], np.uint8),
            "markers": np.array([_marker(name) for r in records for name in r.names], np.uint8),
            "owners": np.repeat(np.arange(len(records), dtype=np.int32), np.diff(firsts)),
            "counts": _counts(root, records, lemmas, links),
            **pack_strings("names", names),
            **pack_strings("glosses", (each.gloss for each in records)),
            **pack_strings("lemmas", chain.from_iterable(lemmas)),
            **pack_strings("words", words),
            **pack_strings("irregular", exceptions),
            **pack_strings("bases", exceptions.values()),
            **pack_lists("lex_ids", [each.lex_ids for each in records], np.uint8),
            **pack_lists("senses", [senses.get((w, part), ()) for w in words for part in PARTS]),
            **pack_lists("frames", [[n << 8 | f for f, n in each.frames] for each in records]),
            **pack_lists("links", links),
            **pack_lists("lemma_links", lemma_links),
        }
        arrays |= _taxonomy(
            [[link >> 5 for link in own if link & 31 in _HYPERNYMS] for own in links]
        )
        depths = (arrays["max_depths"][arrays["parts"] == part] for part in range(len(PARTS)))
        arrays["heights"] = np.array([own.max(initial=0) for own in depths], np.uint8)
        version = _VERSION.search(read_text(root / "data.adv", "utf-8")[:5000])
        return {"version": version[1] if version else ""}, arrays


@contextmanager
def reporting_damage(place: object) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, OverflowError) as error:
        cause = f"these files are damaged, or are not in WordNet's format ({error!r})"
        raise FormatError(cause, at=place, fix="Download them again") from error


def _lines(file: Any) -> list[str]:
    """The licence at the top of a file is indented."""
    return [line for line in read_text(file, "utf-8").split("\n") if line[:1].strip()]


def _record(part: str, line: str) -> _Record:
    head, _, gloss = line.partition("|")
    fields = head.split()
    pointers = 5 + 2 * int(fields[3], 16)
    frames = pointers + 4 * int(fields[pointers - 1])
    return _Record(
        part,
        int(fields[0]),
        int(fields[1]),
        fields[2],
        fields[4 : pointers - 1 : 2],
        [int(number, 16) for number in fields[5:pointers:2]],
        fields[pointers:frames],
        [(int(fields[i]), int(fields[i + 1], 16)) for i in range(frames + 2, len(fields), 3)],
        gloss.strip(),
    )


def _marker(name: str) -> int:
    found = _MARKER.search(name)
    return MARKERS.index(found[0]) if found else 0


def _index(
    root: Any,
    rows: Mapping[tuple[str, int], int],
    records: list[_Record],
    lemmas: list[list[str]],
    firsts: list[int],
) -> tuple[dict[tuple[str, str], list[int]], list[str]]:
    """Return each word's lemmas in the order of its senses, and the name of each synset."""
    senses: dict[tuple[str, str], list[int]] = {}
    names = [""] * len(records)
    for part, name in FILES.items():
        for word, _, count, *rest in map(str.split, _lines(root / f"index.{name}")):
            own = senses[word.lower(), part] = []
            for number, offset in enumerate(rest[-int(count) :], 1):
                row = rows[part, int(offset)]
                position = [*map(str.lower, lemmas[row])].index(word.lower())
                own.append(firsts[row] + position)
                if not position and not names[row]:
                    names[row] = f"{word.lower()}.{records[row].type}.{number:02}"
    if not all(names):
        raise ValueError(f"no index lists {lemmas[names.index('')][0]}")
    return senses, names


def _links(
    records: list[_Record], rows: Mapping[tuple[str, int], int], firsts: list[int], names: list[str]
) -> tuple[list[list[int]], list[list[int]]]:
    """A link is its target's row, and then five bits for the relation."""
    links: list[list[int]] = []
    lemma_links: list[list[int]] = [[] for _ in range(firsts[-1])]
    for row, record in enumerate(records):
        own, fields = set(), iter(record.pointers)
        for symbol, offset, kind, ends in zip(fields, fields, fields, fields, strict=True):
            target = rows["a" if kind == "s" else kind, int(offset)]
            if ends == "0000":
                own.add(target << 5 | _CODES[symbol])
            else:
                lemma = firsts[target] + int(ends[2:], 16) - 1
                lemma_links[firsts[row] + int(ends[:2], 16) - 1].append(lemma << 5 | _CODES[symbol])
        links.append(sorted(own, key=lambda link: (names[link >> 5], link)))
    return links, lemma_links


def _counts(
    root: Any, records: list[_Record], lemmas: list[list[str]], links: list[list[int]]
) -> NDArray[np.int32]:
    file = root / "cntlist.rev"
    lines = map(str.split, _lines(file) if file.exists() else ())
    counted = {_MARKER.sub("", key): int(count) for key, _, count in lines}
    counts = []
    for record, names, own in zip(records, lemmas, links, strict=True):
        heads = [link >> 5 for link in own if link & 31 == _CODES["&"] and record.type == "s"]
        head = (lemmas[heads[0]][0], records[heads[0]].lex_ids[0]) if heads else None
        for name, lex_id in zip(names, record.lex_ids, strict=True):
            counts.append(
                counted.get(sense_key(name, record.type, record.lexname, lex_id, head), 0)
            )
    return np.array(counts, np.int32)


def _exceptions(root: Any) -> dict[str, str]:
    found: dict[str, list[str]] = {}
    for part, name in FILES.items():
        for form, *bases in map(str.split, _lines(root / f"{name}.exc")):
            found.setdefault(part + form, []).extend(bases)
    return {key: " ".join(found[key]) for key in sorted(found, key=str.encode)}


def _taxonomy(parents: list[list[int]]) -> Table:
    """List each synset's ancestors. Princeton's own 3.0 has a cycle among its verbs."""
    lines: list[dict[int, int]] = []
    for row in range(len(parents)):
        distances, queue = {row: 0}, [row]
        for each in queue:
            for parent in parents[each]:
                if parent not in distances:
                    distances[parent] = distances[each] + 1
                    queue.append(parent)
        lines.append(dict(sorted(distances.items())))
    shallowest, deepest = [0] * len(parents), [0] * len(parents)
    for row in sorted(range(len(parents)), key=lambda row: len(lines[row])):
        if above := [parent for parent in parents[row] if row not in lines[parent]]:
            shallowest[row] = 1 + min(shallowest[parent] for parent in above)
            deepest[row] = 1 + max(deepest[parent] for parent in above)
    return {
        **pack_lists("ancestors", [list(line) for line in lines]),
        "distances": np.fromiter(chain.from_iterable(map(dict.values, lines)), np.uint8),
        "min_depths": np.array(shallowest, np.uint8),
        "max_depths": np.array(deepest, np.uint8),
    }
