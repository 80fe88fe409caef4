import operator
import pickle
import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

import syntagma as sg
from syntagma.core.errors import (
    ArgumentError,
    ArgumentTypeError,
    FileError,
    FormatError,
    LimitError,
    NotationError,
)
from syntagma.sem import Database, QuestionError, chat80
from syntagma.sem.database import values

EXAMPLES = Path(__file__).parents[2] / "examples"
CASES = Path(__file__).parents[1] / "fixtures/databases"
CITIES = "corpora/city_database/city.db"
INDIA = [("bombay",), ("calcutta",), ("delhi",), ("hyderabad",), ("madras",)]


@pytest.fixture
def build(tmp_path):
    def make(script, **tables):
        path = tmp_path / "a #1 %20.db"
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.executescript(script)
            for name, rows in tables.items():
                connection.executemany(
                    f"INSERT INTO {name} VALUES (?{', ?' * (len(rows[0]) - 1)})", rows
                )
        return path

    return make


@pytest.fixture
def company(build):
    return build((EXAMPLES / "company.sql").read_text("utf-8"))


def first(answer):
    return sorted(row[0] for row in answer)


@pytest.mark.parametrize("cases", sorted(CASES.glob("*.txt")), ids=lambda path: path.stem)
def test_questions_with_no_lexicon(cases, build):
    """Each line is `question => row; row`, with `-` for no rows and `?` for a refusal."""
    script = (EXAMPLES if cases.stem == "company" else CASES) / f"{cases.stem}.sql"
    database = Database(build(script.read_text("utf-8")))
    for line in cases.read_text("utf-8").splitlines():
        question, expected = line.split(" => ")
        try:
            rows = database.ask(question).rows
            cells = [[f"{v:.10g}" if type(v) is float else str(v) for v in row] for row in rows]
            found = sorted(map(",".join, cells)) or ["-"]
        except QuestionError:
            found = ["?"]
        assert found == sorted(expected.split("; ")), question


def test_generated_questions_agree_with_python(build):
    rng = random.Random(0)
    teams = ["Red", "Blue", "Green", "Gold"]
    rows = [(f"Px{n}", rng.randint(18, 30), rng.randint(0, 9), rng.randrange(3)) for n in range(40)]
    script = """CREATE TABLE team (id INTEGER PRIMARY KEY, name);
        CREATE TABLE player (name, age, goals, team_id)"""
    database = Database(build(script, team=list(enumerate(teams)), player=rows))
    bounds = {"over": operator.gt, "at most": operator.le, "exactly": operator.eq}

    def simple():
        (word, holds), n, team = rng.choice([*bounds.items()]), rng.randint(0, 9), rng.randrange(4)
        other = rng.choice(rows)
        return rng.choice(
            [
                (f"have {word} {n} goals", lambda row: holds(row[2], n)),
                (f"do not have {word} {n} goals", lambda row: not holds(row[2], n)),
                (f"are in {teams[team]}", lambda row: row[3] == team),
                (f"are not in {teams[team]}", lambda row: row[3] != team),
                (f"are younger than {other[0]}", lambda row: row[1] < other[1]),
                (f"have an age between {18 + n} and 27", lambda row: 18 + n <= row[1] <= 27),
            ]
        )

    for _ in range(60):
        (one, this), (other, that) = simple(), simple()
        word, join = rng.choice([("and", operator.and_), ("or", operator.or_)])
        clause, kept = f"{one} {word} {other}", [r for r in rows if join(this(r), that(r))]
        assert first(database.ask(f"Which players {clause}?")) == first(kept), clause
        assert database.ask(f"How many players {clause}?").rows == [(len(kept),)]
        least = min(sorted(row[1] for row in kept)[-3:], default=0)
        oldest = [row for row in kept if row[1] >= least]
        assert first(database.ask(f"the 3 oldest players that {clause}")) == first(oldest)
        kept = [row for row in rows if this(row)]
        counts = {name: sum(row[3] == n for row in kept) for n, name in enumerate(teams)}
        assert dict(database.ask(f"How many players in each team {one}?").rows) == counts


def test_deep_nesting(build):
    script = "CREATE TABLE room (id INTEGER PRIMARY KEY, name); CREATE TABLE door (a, b)"
    rooms, doors = [(n, f"Rx{n}") for n in range(30)], [(n + 1, n) for n in range(29)]
    lexicon = build(script, room=rooms, door=doors).with_suffix(".lexicon")
    lexicon.write_text("link door(a) -> room(id)\nlink door(b) -> room(id)\nfollow = room -> room")
    database = Database(lexicon.with_suffix(".db"), lexicon)
    assert database.ask("rooms that follow " * 12 + "Rx0").rows == [("Rx12",)]
    with pytest.raises(LimitError, match="80 words"):
        database.ask("rooms that follow " * 40 + "Rx0")


def test_the_cities_of_india(nltk_file):
    answer = Database(nltk_file(CITIES)).ask("What cities are located in India")
    assert answer.sql == "SELECT City FROM city_table WHERE Country = ?"
    assert (answer.parameters, answer.columns, answer.rows) == (("india",), ["City"], INDIA)
    assert ("India", "Name", "city_table.Country = 'india'") in answer.steps
    with pytest.raises(QuestionError):  # The table has the populations of cities alone.
        Database(nltk_file(CITIES)).ask("What is the population of India?")


def test_the_grammar_route(nltk_file):
    def ask(parser, question):
        (tree,) = parser.parse(question.split())
        return list(chat80.sql_query(CITIES, " ".join(tree.label()["SEM"])))

    nltk_file(CITIES)
    book = sg.load_parser("grammars/book_grammars/sql0.fcfg")
    assert len(ask(book, "What cities are located in China")) == 10
    book = sg.load_parser("grammars/book_grammars/sql1.fcfg")
    assert len(ask(book, "What cities are in China and have populations above 1,000,000")) == 6
    ours = sg.load_parser(str(EXAMPLES / "grammars/cities.fcfg"))
    assert ask(ours, "What cities are located in India") == INDIA
    counts = list(chat80.sql_query(CITIES, "SELECT Country, COUNT(*) FROM city_table GROUP BY 1"))
    assert sum(count for _, count in counts) == 71
    for country, count in counts:
        assert ask(ours, f"How many cities are in {country.replace('_', ' ').title()}") == [
            (count,)
        ]


def test_nothing_can_write(company):
    before, copy = company.read_bytes(), company.with_name("copy.db")
    for sql in ["DELETE FROM employees", "PRAGMA user_version = 2", f"VACUUM INTO '{copy}'", ""]:
        with pytest.raises(ArgumentError):
            chat80.sql_query(company, sql)
    with pytest.raises(QuestionError):
        Database(company).ask("employees in Sales'; DROP TABLE employees; --")
    with pytest.raises(NotationError):
        Database(company, {"x": "employees; DROP TABLE employees"})
    assert company.read_bytes() == before
    assert list(company.parent.iterdir()) == [company]


def test_odd_names_and_values_stay_text(build):
    value = "x'); DROP TABLE t; --"
    script = '''CREATE TABLE "order" (name, "Unit ""Price""", "group", "?");
        CREATE TABLE शहर (नाम, देश, आबादी); CREATE VIEW broken AS SELECT * FROM nowhere'''
    orders = [("<b>", "1,200", value, 1), ("pen", "n/a", "ink", 2), ("cup", 30, "ink", 3)]
    cities = [("दिल्ली", "भारत", 30), ("पेरिस", "फ्रांस", 11)]
    database = Database(build(script, **{'"order"': orders, "शहर": cities}))
    answer = database.ask(f"orders in group “{value}”")
    assert (answer.rows, answer.parameters) == ([("<b>",)], (value,))
    assert "<b>" not in answer._repr_html_()
    assert database.ask("the most expensive order").rows == [("<b>",)]
    assert database.ask("orders whose name contains '%'").rows == []
    assert database.ask("शहर in भारत").rows == [("दिल्ली",)]


def test_refusals_say_why(company, build):
    with pytest.raises(QuestionError, match=r"'Enginering'. Did you mean 'engineering'") as caught:
        Database(company).ask("Who works in Enginering?")
    assert pickle.loads(pickle.dumps(caught.value)).words == ["Enginering"]
    build("INSERT INTO employees (name, age) VALUES ('Sam Roy', 50)")
    with pytest.raises(QuestionError, match=r"Sam Lee.*Sam Roy") as caught:
        Database(company).ask("How old is Sam?")
    assert [each.rows for each in caught.value.readings] == [[(34,)], [(50,)]]


def test_synonyms(company):
    synonyms = {"division": "departments", "NYC": "New York", "veteran": "employee older than 40"}
    database = Database(company, {**synonyms, "salary": ["pocket", "remuneration"]})
    assert first(database.ask("divisions in NYC")) == ["Human Resources", "Sales"]
    assert first(database.ask("Which veterans pocket less than 80k?")) == ["Tom O'Brien"]
    lexicon = company.with_suffix(".lexicon")
    lexicon.write_bytes(
        "# Ours\r\nrich = employees.salary > 1\r\npay = employees.salry".encode("utf-16")
    )
    with pytest.raises(NotationError, match=r"(?s):3:1.*Did you mean salary\?"):
        Database(company, lexicon)
    with pytest.raises(ArgumentTypeError):
        Database(company, ["division"])


def test_large_columns_are_searched_and_changes_are_seen(company, build, monkeypatch):
    monkeypatch.setattr(values, "MOST_PER_COLUMN", 2)
    database = Database(company)
    assert database.ask("How old is sam lee?").rows == [(34,)]
    build("INSERT INTO employees (name, age) VALUES ('Élise Roy', 61); CREATE TABLE desks (name)")
    assert database.ask("How old is élise roy?").rows == [(61,)]
    assert database.ask("How many desks are there?").rows == [(0,)]


def test_a_wide_schema(build):
    names = [f"{a}{b}x" for a in "bcdfghjk" for b in "aeiou"]
    keys = ", ".join(f"{name}_id" for name in names)
    script = "".join(f"CREATE TABLE {name} (id INTEGER PRIMARY KEY, name);" for name in names)
    rows = {name: [(1, f"Only {name}")] for name in names}
    path = build(f"{script} CREATE TABLE sale ({keys})", **rows, sale=[(1,) * len(names)])
    assert Database(path).ask("Which bax has the most sales?").rows == [("Only bax",)]


def test_limits(company):
    with pytest.raises(LimitError, match="max_rows"):
        Database(company, max_rows=5).ask("List the employees")
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT MAX(i) FROM n"
    with pytest.raises(LimitError, match="timeout"):
        chat80.sql_query(company, endless, timeout=0.05)


def test_bad_files(tmp_path):
    with pytest.raises(FileError, match="no such file"):
        Database(tmp_path / "missing.db")
    assert not list(tmp_path.iterdir())
    with pytest.raises(FormatError, match=r"company.sql: this is not an SQLite"):
        Database(EXAMPLES / "company.sql")


def test_threads_and_pickles(company):
    database = pickle.loads(pickle.dumps(Database(company)))
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(database.ask, ["Is Sam older than Tom?", "Is Tom in Sales?"] * 4))
    assert [*map(bool, answers)] == [False, True] * 4
    assert repr(pickle.loads(pickle.dumps(answers[0]))) == "no"


@pytest.fixture
def regions(build):
    script = """
        CREATE TABLE states (id INTEGER PRIMARY KEY, name, population INT);
        CREATE TABLE cities (name, population INT, state_id REFERENCES states(id));
        CREATE TABLE borders (state_id REFERENCES states(id), other_id REFERENCES states(id))"""
    path = build(
        script,
        states=[(1, "Alba", 50), (2, "Bria", 70), (3, "Cora", None), (4, "Dune", 20)],
        cities=[("Elm", 5, 1), ("Fir", 7, 1), ("Gum", 9, 2)],
        borders=[(1, 2), (2, 1), (2, 3), (3, 2)],
    )
    return Database(path)


@pytest.mark.parametrize(
    "question",
    [
        "Does Cora have a larger population than Alba?",
        "Does Cora not have a population over 10?",
        "Do all states have a population over 10?",
        "What is the average population by state?",
        "Which states have a population between 2 and 5 million?",
    ],
)
def test_what_the_data_does_not_settle_is_declined(regions, question):
    with pytest.raises(QuestionError):
        regions.ask(question)


def test_exceptions_ranges_and_totals_for_each(regions):
    fewest = regions.ask("Which state borders the fewest states excluding Dune?")
    assert first(fewest) == ["Alba", "Cora"]
    assert first(regions.ask("states with a population between 60 and 20")) == ["Alba", "Dune"]
    assert ("Bria", 70) in regions.ask("What is the total population of each state?").rows
    assert ("Alba", 6) in regions.ask("What is the average population of cities by state?").rows
    assert not regions.ask("Do all states have a population over 30?")


def test_rival_adjectives_neither_and_a_value_in_an_event(build):
    script = """CREATE TABLE student (id INTEGER PRIMARY KEY, name, gender);
        CREATE TABLE course (id INTEGER PRIMARY KEY, title);
        CREATE TABLE enrollment (student_id, course_id, grade)"""
    path = build(
        script,
        student=[(1, "Ann", "F"), (2, "Bob", "M"), (3, "Eli", "M")],
        course=[(1, "Optics"), (2, "Rome"), (3, "Drawing")],
        enrollment=[(1, 1, 90), (1, 2, 70), (2, 2, 60), (3, 3, 50)],
    )
    ask = Database(path, timeout=None).ask
    assert first(ask("How many male and female students are there?")) == [3]
    assert first(ask("Which students take neither Optics nor Rome?")) == ["Eli"]
    assert first(ask("What grade did Ann get in Rome?")) == [70]


@pytest.mark.parametrize(
    "form", ["%d/%m/%Y", "%m-%d-%Y %H:%M", "%Y/%m/%d", "{0.day}.{0.month}.{0.year}"]
)
def test_dates_in_any_order_give_the_same_answers(form, build):
    days = {"Ana": date(2021, 1, 3), "Ben": date(2020, 12, 25), "Cy": date(2022, 6, 1)}
    rows = [(name, day.strftime(form).format(day)) for name, day in days.items()]
    script = "CREATE TABLE employee (name, hire_date)"
    ask = Database(build(script, employee=[*rows, ("Di", "n/a")])).ask
    assert [name for (name,) in ask("List employees sorted by hire date")] == [
        "Ben", "Ana", "Cy", "Di",
    ]  # fmt: skip
    assert first(ask("Who was hired after 2020?")) == ["Ana", "Cy"]
    assert first(ask("Who was hired on 3 January 2021?")) == ["Ana"]


def test_dates_that_show_no_order_are_not_sorted(build):
    rows = [("Ana", "03/01/2021"), ("Cy", "01/06/2022")]
    database = Database(build("CREATE TABLE employee (name, hire_date)", employee=rows))
    with pytest.raises(QuestionError, match="day or the month"):
        database.ask("List employees sorted by hire date")


def test_two_values_of_one_column(build):
    rows = [(1, "2023-05-01", "shipped"), (2, "2024-05-01", "pending"), (3, "2024-06-01", "lost")]
    rows.append((4, "2024-07-01", "lost"))
    ask = Database(build("CREATE TABLE orders (id, order_date, status)", orders=rows)).ask
    assert first(ask("How many shipped and pending orders are there?")) == [2]
    with pytest.raises(QuestionError):
        ask("How many orders in 2023 and in 2024?")
