import math
import operator
import os
import random
import subprocess
import sys
import threading
from functools import cache, partial, reduce
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from pathlib import Path

import pytest

import syntagma as sg

os.environ["MPLBACKEND"] = "agg"
os.environ["SYNTAGMA_MIRROR"] = str(Path(__file__).parent / "no-mirror")  # No test goes online.

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _failed_if_skipped((yield))


def _failed_if_skipped(report):
    if report.skipped and os.environ.get("SYNTAGMA_NO_SKIPS"):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def _no_figure_left():
    """A plot goes on the current figure, so one left open would show in the next test's."""
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


@pytest.fixture(scope="session")
def pipeline():
    return sg.Pipeline.load("en")


@pytest.fixture(scope="session")
def story():
    return (FIXTURES / "story.txt").read_text("utf-8")


@pytest.fixture(scope="session")
def treebank_path():
    return FIXTURES / "french.conllu"


@pytest.fixture(scope="session")
def data_folder():
    if "SYNTAGMA_DATA" not in os.environ:
        pytest.skip("set SYNTAGMA_DATA to the folder of treebanks that training/README.md lists")
    return Path(os.environ["SYNTAGMA_DATA"])


@pytest.fixture(scope="session")
def syntagma():
    """Run the command, and return the finished process with its output as text."""

    def run(*arguments, stdin=b""):
        command = [sys.executable, "-m", "syntagma", *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, timeout=300)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        return done

    return run


@pytest.fixture
def validate(tmp_path):
    """Assert that the official validator passes some CoNLL-U at level 2."""

    def check(conllu):
        path = tmp_path / "validated.conllu"
        path.write_bytes(conllu.encode())
        script = "import sys; from udtools.cli import main; sys.exit(main())"
        command = [sys.executable, "-X", "utf8", "-c", script, "--lang", "en", "--level", "2", path]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        assert "PASSED" in done.stderr

    return check


@pytest.fixture(scope="session")
def nltk_file():
    def find(name):
        try:
            return sg.data.find(name)
        except LookupError:
            pytest.skip("set NLTK_DATA to a folder that has NLTK's data")

    return find


class BruteForce:
    """Grammars by their definition, with a bound on the height of trees."""

    @staticmethod
    def grammar(seed, weighted=False):
        """Return a small random grammar. Many have empty rules, cycles or useless symbols."""
        rng = random.Random(seed)
        categories = sg.nonterminals("S A B")
        sizes = [0, 1, 1, 1, 2, 2, 2, 3] if seed % 3 else [1, 1, 2, 2, 3]
        rules = [
            sg.Production(lhs, rng.choices([*categories, "a", "b", "a"], k=rng.choice(sizes)))
            for lhs in categories
            for _ in range(rng.randint(2, 4))
        ]
        return (sg.induce_pcfg if weighted else sg.CFG)(categories[0], rules)

    @staticmethod
    def sentences(grammar, longest=4):
        words = sorted(grammar.analysis.words)
        return [list(each) for size in range(longest + 1) for each in product(words, repeat=size)]

    @staticmethod
    def fold(grammar, tokens, height, leaf, node, add, multiply, zero, one):
        rules = list(dict.fromkeys(grammar.productions()))

        @cache
        def symbol(wanted, start, end, height):
            if not isinstance(wanted, sg.Nonterminal):
                return leaf(wanted) if tokens[start:end] == [wanted] else zero
            own = (rule for rule in rules if height and rule.lhs() == wanted)
            return reduce(add, (node(r, row(r.rhs(), start, end, height - 1)) for r in own), zero)

        @cache
        def row(symbols, start, end, height):
            if not symbols:
                return one if start == end else zero
            total = zero
            for k in range(start, end + 1):
                if rest := row(symbols[1:], k, end, height):
                    total = add(total, multiply(symbol(symbols[0], start, k, height), rest))
            return total

        for lower in range(0, height, 10):  # Keeps the recursion shallow.
            symbol(grammar.start(), 0, len(tokens), lower)
        return symbol(grammar.start(), 0, len(tokens), height)

    @classmethod
    def count(cls, grammar, tokens):
        """A tree with no cycle is at most 3 * (length + 1) high, so a higher one means a cycle."""

        def capped(height):
            add, times = lambda a, b: min(a + b, 10**9), lambda a, b: min(a * b, 10**9)
            return cls.fold(grammar, tokens, height, lambda _: 1, lambda _, n: n, add, times, 0, 1)

        low = capped(3 * len(tokens) + 3)
        return low if low == capped(3 * len(tokens) + 9) < 10**9 else math.inf

    @classmethod
    def trees(cls, grammar, tokens):
        """Lists are put off until the end, since a span that no parse uses may have very many."""

        def leaf(word):
            return lambda: [(word,)]

        def node(rule, rows):
            return rows and (lambda: [(sg.Tree(rule.lhs().symbol(), row),) for row in rows()])

        def add(some, others):
            return (lambda: some() + others()) if some and others else some or others

        def times(firsts, rests):
            return firsts and (lambda: [a + b for a, b in product(firsts(), rests())])

        height = 3 * len(tokens) + 3
        found = cls.fold(grammar, tokens, height, leaf, node, add, times, None, lambda: [()])
        return sorted(tree for (tree,) in found()) if found else []

    @classmethod
    def probability(cls, grammar, tokens, add=operator.add, height=70):
        def node(rule, weight):
            return rule.prob() * weight

        return cls.fold(grammar, tokens, height, lambda _: 1, node, add, operator.mul, 0, 1)


@pytest.fixture(scope="session")
def brute():
    return BruteForce


@pytest.fixture(scope="session")
def example():
    return lambda name: sg.data.load(Path(__file__).parents[1] / "examples/grammars" / name)


@pytest.fixture
def website(tmp_path):
    """Serve a folder on the loopback interface. Gives the folder and its address."""
    folder = tmp_path / "site"
    folder.mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="session")
def wn(nltk_file):
    nltk_file("corpora/wordnet")
    return sg.corpus.wordnet
