"""Questions to a database: accuracy on GeoQuery, and time on a small file and a large one."""

import json
import lzma
import os
import random
import sqlite3
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from timing import seconds, show

from syntagma.sem import Database, QuestionError

EXAMPLES = Path(__file__).parents[1] / "examples"

# As published, the file has elevations as text, so that its own queries put 979 above 6194. It
# also has some rivers twice in one state, which they count twice.
MENDING = """
    ALTER TABLE highlow RENAME TO old;
    CREATE TABLE highlow (
        state_name, highest_elevation INT, lowest_point, highest_point, lowest_elevation INT
    );
    INSERT INTO highlow SELECT * FROM old;
    DELETE FROM river
    WHERE rowid NOT IN (SELECT MIN(rowid) FROM river GROUP BY river_name, traverse)
"""
QUESTIONS = [
    "How many customers are in Lyon?",
    "What is the balance of Customer 765432?",
    "Which 3 customers have the highest balance?",
    "What is the average balance in each city?",
    "Which region has the most customers?",
]


def _questions(path: Path) -> Iterator[tuple[str, str]]:
    for entry in json.loads(lzma.decompress(path.read_bytes())):
        for sentence in entry["sentences"]:
            text, sql = sentence["text"], entry["sql"][0]
            for name, value in sentence["variables"].items():
                text, sql = text.replace(name, value), sql.replace(name, value)
            yield text, sql


def _verdict(database: Database, gold: sqlite3.Connection, question: str, sql: str) -> str:
    def comparable(rows):
        return {tuple(f"{v:.10g}" if isinstance(v, float) else str(v) for v in row) for row in rows}

    try:
        found = comparable(database.ask(question).rows)
        return "right" if found == comparable(gold.execute(sql)) else "wrong"
    except QuestionError:
        return "declined"
    except sqlite3.Error:
        return "gold fails"


def accuracy(folder: Path) -> Iterator[list[str]]:
    data, path = Path(os.environ["SYNTAGMA_DATA"], "semparse"), folder / "geography.db"
    path.write_bytes(lzma.decompress((data / "geography.sqlite.xz").read_bytes()))
    database = Database(path, EXAMPLES / "geography.lexicon")
    verdicts = ["right", "wrong", "declined", "gold fails"]
    yield ["GeoQuery", "Gold SQL run on", *map(str.capitalize, verdicts), "Time a question"]
    for source, script in [("the file as published", ""), ("the mended file", MENDING)]:
        with closing(sqlite3.connect(":memory:")) as gold:
            gold.deserialize(path.read_bytes())
            gold.executescript(script)
            for split in ("train", "dev"):
                pairs = list(_questions(data / f"geoquery_sql-{split}.json.xz"))
                counts: Counter[str] = Counter()
                judged = (_verdict(database, gold, *pair) for pair in pairs)
                time = seconds(lambda counts=counts, judged=judged: counts.update(judged))
                shares = (f"{counts[each] / len(pairs):.1%}" for each in verdicts)
                yield [
                    f"{split}, {len(pairs)}",
                    source,
                    *shares,
                    f"{time / len(pairs) * 1e3:.1f} ms",
                ]


def _customers(path: Path, count: int) -> None:
    rng = random.Random(0)
    cities = ["Lyon", "Pune", "Leeds", "Osaka", "Lima"]
    customers = (
        (n, f"Customer {n}", rng.choice(cities), rng.randrange(10**6), rng.randrange(50))
        for n in range(765432 - count + 1, 765433)
    )
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript("""
            CREATE TABLE regions (id INTEGER PRIMARY KEY, name);
            CREATE TABLE customers (id INTEGER PRIMARY KEY, name, city, balance, region_id)""")
        connection.executemany(
            "INSERT INTO regions VALUES (?, ?)", [(n, f"R{n}") for n in range(50)]
        )
        connection.executemany("INSERT INTO customers VALUES (?, ?, ?, ?, ?)", customers)


def _times(path: Path) -> Iterator[str]:
    yield f"{seconds(lambda: Database(path)) * 1e3:,.1f} ms"
    database = Database(path)
    with closing(sqlite3.connect(path)) as connection:
        for question in QUESTIONS:
            answer = database.ask(question)
            asking = seconds(lambda q=question: database.ask(q))
            alone = seconds(lambda a=answer: connection.execute(a.sql, a.parameters).fetchall())
            yield f"{asking * 1e3:,.1f} ms ({alone * 1e3:,.1f})"


def rows() -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        if "SYNTAGMA_DATA" in os.environ:
            show(accuracy(Path(folder)))
        paths = {count: Path(folder, f"{count}.db") for count in (1000, 100_000, 1_000_000)}
        for count, path in paths.items():
            _customers(path, count)
        yield ["Task (in brackets, its SQL alone)", *(f"{count:,} rows" for count in paths)]
        yield from map(list, zip(["Open", *QUESTIONS], *map(_times, paths.values()), strict=True))
