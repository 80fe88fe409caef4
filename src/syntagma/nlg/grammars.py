"""Reading the grammars that drive the realiser."""

import tomllib
from pathlib import Path
from typing import Any, Self

from syntagma.core.checks import check_text
from syntagma.core.errors import GrammarError
from syntagma.core.reading import read_text
from syntagma.core.writing import StrPath


class Grammar:
    """A grammar in TOML. `text` is its source, to be changed and read again."""

    _ENGLISH: str

    def __init__(self, text: str | None = None, *, source: str = "<grammar>") -> None:
        """Read a grammar from text, or with none the English one that ships."""
        if text is None:
            text = (Path(__file__).parent / "data" / self._ENGLISH).read_text("utf-8")
        self.text, self.source = check_text(text), source
        try:
            tables = tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            raise self._fault(f"this is not TOML: {error}", "Mend that line") from None
        for name, table in tables.items() or [("the grammar", None)]:
            if not isinstance(table, dict) or not table:
                raise self._fault(f"{name} is not a table with entries", "See the English grammar")
        self._read(tables)

    def _read(self, tables: dict[str, dict[str, Any]]) -> None:
        raise NotImplementedError

    def _fault(self, cause: str, fix: str) -> GrammarError:
        return GrammarError(f"{self.source}: {cause}", fix=fix)

    @classmethod
    def fromstring(cls, text: str) -> Self:
        return cls(check_text(text))

    @classmethod
    def load(cls, path: StrPath) -> Self:
        return cls(read_text(path), source=str(path))
