"""The parsers of formulas, by NLTK's names."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from syntagma.core.checks import check_text
from syntagma.core.cursor import Cursor
from syntagma.logic._kernels import reading
from syntagma.logic.notation import LogicalExpressionException
from syntagma.logic.terms import Expression, typed

if TYPE_CHECKING:
    from syntagma.logic.types import Signature


class LogicParser:
    """Reads terms. A feature grammar takes any object with this `parse` for its `<...>` values."""

    reads_drt = False  # Otherwise `+` and `:` are signs only in a text that has a box.

    def __init__(self, type_check: bool = False) -> None:
        self.type_check = type_check

    def parse(
        self, data: str, signature: Signature | None = None, *, source: str = "<string>"
    ) -> Expression:
        """Read one term. `source` is what errors call the text."""
        cursor = Cursor(check_text(data), source, LogicalExpressionException)
        return self.read(cursor, signature)

    def read(self, cursor: Cursor, signature: Signature | None = None) -> Expression:
        """Read all that is left before the cursor's end as one term."""
        term: Expression = reading.read(cursor.text, self.reads_drt, cursor)
        return typed(term, signature) if self.type_check or signature else term

    def __repr__(self) -> str:
        return f"{type(self).__name__}(type_check={self.type_check})"


class DrtParser(LogicParser):
    """Reads terms with boxes, such as `([x],[dog(x)]) + P(x)`."""

    reads_drt = True


def text_of(given: str | bytes, encoding: str | None, source: str) -> str:
    """NLTK's readers of formulas and of valuations take bytes too."""
    if not isinstance(given, bytes):
        return check_text(given)
    from syntagma.core.reading import decode

    return "".join(decode([given], source, encoding))


def read_logic(
    s: str | bytes,
    logic_parser: Any = None,
    encoding: str | None = None,
    *,
    source: str = "<string>",
) -> list[Expression]:
    """Read a formula from each line that is not blank or a `#` comment."""
    text = text_of(s, encoding, source)
    parser = logic_parser or LogicParser()
    cursor, formulas = Cursor(text, source, LogicalExpressionException), []
    for line in re.finditer(r"^[^\S\n]*+\ufeff?+([^#\s].*)", text.replace("\r", "\n"), re.M):
        cursor.position, cursor.end = line.span(1)
        is_ours = type(parser) in (LogicParser, DrtParser)
        formulas.append(parser.read(cursor) if is_ours else parser.parse(line[1]))
    return formulas
