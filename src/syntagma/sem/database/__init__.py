"""English questions to an SQLite file.

`schema` and `values` read the file, and `lexicon` gives each word its readings. `grammar` composes
those on a `chart` into a `meaning`, which `sql` compiles.
"""

from syntagma.sem.database.answer import Answer, QuestionError
from syntagma.sem.database.asking import Database

__all__ = ["Answer", "Database", "QuestionError"]
