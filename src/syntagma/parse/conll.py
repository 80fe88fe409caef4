"""Reading dependency trees from lines of three, four or ten fields."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from syntagma.core.errors import FormatError
from syntagma.doc._kernels.conllu import SENTENCE_ID, first_in_cycle

# A word's form, lemma, coarse and fine tag, features, head and relation.
Row = tuple[str, str, str, str, str, int, str]

_NO_WORD = re.compile(r"\d+[-.]\d+")  # The IDs of CoNLL-U's ranges and empty nodes.


def lines_of(text: str) -> list[str]:
    """Unlike `splitlines`, leave whole a word that holds a form feed or the like."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def read_sentences(
    text: str, source: str, zero_based: bool, separator: str | None
) -> Iterator[list[Row]]:
    """Read sentences with blank lines between them."""
    runs = groupby(enumerate(lines_of(text), 1), lambda pair: not pair[1].strip())
    blocks = ([*run] for is_blank, run in runs if not is_blank)
    for count, block in enumerate(blocks, 1):
        if rows := read_rows(block, source, zero_based, separator, count):
            yield rows


def _is_word(cells: list[str], line: str, lines: list[tuple[int, str]]) -> bool:
    """Tell a word that starts with `#` from a comment, even one such as `# sentence 1`."""
    if len(cells) not in (3, 4) or not cells[2].isdecimal():
        return False
    other = next((text for _, text in lines if text.strip()[:1] not in ("", "#")), line)
    if "\t" in line or "\t" in other.strip():
        return "\t" in line and other.strip().count("\t") < 9
    return len(other.split()) < 10 and not cells[1].lower().startswith("sent")


def read_rows(
    lines: list[tuple[int, str]],
    source: str,
    zero_based: bool,
    separator: str | None,
    name: int | str = 1,
) -> list[Row]:
    """Read the numbered lines of one sentence, which errors call `name` unless it has an id."""
    rows: list[Row] = []
    numbers: list[int] = []

    def fault(row: int, cause: str, fix: str | None = None) -> FormatError:
        return FormatError(cause, at=f"{source}:{numbers[row]}", fix=fix)

    for number, given in lines:
        if not (line := given.lstrip("\ufeff").strip()):
            continue
        cells = line.split(separator or ("\t" if "\t" in line else None))
        if 7 < len(cells) < 10 and given.count("\t") == 9:  # The last fields are empty.
            cells += ["_"] * (10 - len(cells))
        if separator or " " in line or not line.isascii():
            cells = [*map(str.strip, cells)]
        if line[0] == "#":
            name = found[1] if (found := SENTENCE_ID.match(line)) else name
            if not _is_word(cells, line, lines):
                continue
        elif len(cells) == 10 and not cells[0].isdecimal() and _NO_WORD.fullmatch(cells[0]):
            continue
        numbers.append(number)
        if len(cells) == 10:
            address, word, lemma, coarse, tag, features, head, relation, _, _ = cells
            if address != (due := str(len(numbers) - zero_based)):
                fix = "Number one sentence's words in order. DependencyGraph.load reads many"
                raise fault(-1, f"the ID is {address!r} where {due} is due", fix)
        elif len(cells) in (3, 4):
            word, tag, head, relation = cells if len(cells) == 4 else [*cells, ""]
            lemma, coarse, features = word, tag, ""
        else:
            fix = "Write a word, its tag, its head and its relation, or CoNLL's ten fields"
            raise fault(-1, f"this line has {len(cells)} fields", fix)
        if not (head.isascii() and head.removeprefix("-").isdecimal() and len(head) < 10):
            raise fault(-1, f"the head {head!r} in sentence {name} is not a number")
        rows.append((word, lemma, coarse, tag, features, int(head) + zero_based, relation))
    heads = [row[5] - 1 for row in rows]
    if heads.count(-1) > 1:
        for i, (before, number) in enumerate(pairwise(numbers), 1):
            between = lines[before - lines[0][0] : number - lines[0][0]]
            if not all(text.strip() for _, text in between):
                raise fault(i, "a second sentence starts here", "DependencyGraph.load reads many")
    if heads and not -1 <= min(heads) <= max(heads) < len(heads):
        i = next(i for i, head in enumerate(heads) if not -1 <= head < len(heads))
        raise fault(i, f"the head of {rows[i][0]!r} is not a word of sentence {name}")
    if (looped := first_in_cycle(heads)) is not None:
        cause = f"{rows[looped][0]!r} of sentence {name} is its own ancestor"
        raise fault(looped, cause, "Break the cycle")
    return rows
