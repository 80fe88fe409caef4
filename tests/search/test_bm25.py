import math
import pickle
import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from syntagma.core import container
from syntagma.core.errors import ArgumentError, ArgumentTypeError, FileError, ModelError
from syntagma.search import SearchIndex, segment

SPAM = {"a": "cheap cheap pills", "b": "cheap offer", "c": "meeting offer"}
WORDS = [f"w{number}" for number in range(300)]


def text(rng, longest):
    return " ".join(WORDS[int(300 ** rng.random()) - 1] for _ in range(rng.randrange(longest)))


def textbook(counts, weights, k1=1.2, b=0.75):
    mean = sum(each.total() for each in counts.values()) / len(counts)
    scores = Counter()
    for word, weight in weights.items():
        having = {name: each for name, each in counts.items() if word in each}
        idf = math.log(1 + (len(counts) - len(having) + 0.5) / (len(having) + 0.5))
        for name, each in having.items():
            norm = k1 * (1 - b + b * each.total() / mean)
            scores[name] += weight * idf * each[word] * (k1 + 1) / (each[word] + norm)
    return scores


def test_the_coursework_scores_and_their_parts(tmp_path):
    SearchIndex.build(SPAM.items(), tmp_path / "index")
    index = SearchIndex.open(tmp_path / "index")
    assert [round(score, 4) for score in index.scores("cheap").values()] == [0.5982, 0.4992, 0]
    steps = index.steps("cheap offers")
    assert steps[2][:5] == ("a", "cheap", 2, 3, 2)
    assert steps[2].idf == index.idf("cheap") == pytest.approx(math.log(1.6))
    for hit in index.search("cheap offers"):
        assert sum(step.score for step in steps if step.id == hit.id) == pytest.approx(hit.score)


@pytest.mark.parametrize(("k1", "b", "size"), [(1.2, 0.75, 60_000), (0, 0, 10**9), (9, 1, 10**9)])
def test_pruning_never_loses_a_document(k1, b, size, monkeypatch):
    monkeypatch.setattr(segment, "SEGMENT_SIZE", size)
    rng = random.Random(size)
    texts = {number: text(rng, 40) for number in range(6000)}
    index = SearchIndex.build(texts, k1=k1, b=b, language="en")
    index.delete(gone := rng.sample(range(6000), 500))
    counts = {name: Counter(texts[name].split()) for name in texts.keys() - gone}
    for _ in range(25):
        words, k = [*{*text(rng, rng.choice([4, 12, 600])).split()}], rng.choice([1, 10, 10, 200])
        share = rng.choice([1, 1, 0.3])
        dictionary = {"x": {" ".join(words[:2]): share, "absent": 1 - share}}
        weights = dict.fromkeys(words, 1) | dict.fromkeys(words[:2], share)
        expected = textbook(counts, weights, k1, b)
        hits = index.search(" ".join(["x", *words[2:]]), k, dictionary=dictionary)
        assert [hit.score for hit in hits] == pytest.approx(sorted(expected.values())[::-1][:k])
        assert [hit.score for hit in hits] == pytest.approx([expected[hit.id] for hit in hits])


def test_scores_beyond_the_range_of_a_bound():
    texts = [" ".join(WORDS[: 100 + n % 200]) if n % 9 == 0 else "x" for n in range(9000)]
    expected = textbook(dict(enumerate(map(Counter, map(str.split, texts)))), Counter(WORDS))
    hits = SearchIndex.build(enumerate(texts)).search(" ".join(WORDS), 7)
    assert [hit.id for hit in hits] == sorted(expected, key=lambda n: (-expected[n], n))[:7]


def test_more_documents_than_one_segment_holds():
    index = SearchIndex.build((n, "ant" if n % 65_535 else "ant bee") for n in range(66_000))
    assert [hit.id for hit in index.search("bee ant", 4)] == [0, 65_535, 1, 2]


@pytest.mark.parametrize("on_disk", [False, True])
def test_changes_leave_the_very_scores_of_a_fresh_build(on_disk, tmp_path):
    rng, texts = random.Random(1), {}
    index = SearchIndex.build([], tmp_path if on_disk else None, language="en")
    for _ in range(40):
        new = {rng.randrange(60): text(rng, 20) for _ in range(rng.randrange(8))}
        index.add(new)
        texts = {name: each for name, each in texts.items() if name not in new} | new
        index.delete(gone := rng.sample(list(texts), min(len(texts), rng.randrange(4))))
        texts = {name: each for name, each in texts.items() if name not in gone}
        query, fresh = text(rng, 8), SearchIndex.build(texts, language="en")
        again = SearchIndex.open(tmp_path) if on_disk else pickle.loads(pickle.dumps(index))
        assert index.search(query, 20) == again.search(query, 20) == fresh.search(query, 20)
        assert list(again.items()) == list(texts.items())
    assert len(list(tmp_path.glob("*.postings"))) < 7


def test_a_change_that_fails_changes_nothing(tmp_path):
    index = SearchIndex.build(SPAM, tmp_path)
    files = sorted(tmp_path.iterdir())
    with pytest.raises(ArgumentTypeError, match="document 'e'"):
        index.add([("a", "new"), ("e", None)])
    with pytest.raises(KeyError, match="no document 'z'"):
        index.delete(["a", "z"])
    with pytest.raises(ArgumentError, match="two documents have the id 1"):
        SearchIndex.build([(1, "a"), (1, "b")], tmp_path)
    assert dict(index.items()) == dict(SearchIndex.open(tmp_path).items()) == SPAM
    assert sorted(tmp_path.iterdir()) == files


def test_a_killed_change_leaves_the_old_index(tmp_path):
    SearchIndex.build(SPAM, tmp_path)
    script = (
        "import os, sys; from syntagma.search import SearchIndex, storage\n"
        "storage.commit = lambda *_: os._exit(9)\n"
        "SearchIndex.open(sys.argv[1]).add({'a': 'lost'})"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode == 9
    index = SearchIndex.open(tmp_path)
    assert dict(index.items()) == SPAM
    index.delete("c")
    index.compact()
    stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert b"cheap offer" in stored
    assert b"lost" not in stored
    assert b"meeting" not in stored


def test_writers_keep_one_anothers_changes_while_others_search(tmp_path):
    SearchIndex.build(SPAM, tmp_path)

    def work(number):
        index = SearchIndex.open(tmp_path)
        index.add({number: "meeting"})
        return index.search("pills")[0].id

    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(work, range(9))) == {"a"}
    assert set(SearchIndex.open(tmp_path)) == {*SPAM, *range(9)}


def test_saving_and_the_folders_that_are_refused(tmp_path):
    SearchIndex.build(SPAM, k1=2).save(tmp_path / "copy")
    copy = SearchIndex.load(tmp_path / "copy")
    assert copy.search("offer") == SearchIndex.build(SPAM, k1=2).search("offer")
    with pytest.raises(FileError, match="neither an index nor an empty folder"):
        SearchIndex.build(SPAM, tmp_path)
    with pytest.raises(FileError, match="no index here"):
        SearchIndex.open(tmp_path)


def test_a_forged_segment_is_refused_or_harmless(tmp_path):
    SearchIndex.build(dict.fromkeys(range(500), "ant"), tmp_path)
    [path] = tmp_path.glob("*.postings")
    with container.load(path, "search segment", 1) as (ids, mapped):
        arrays = {name: array.copy() for name, array in mapped.items()}
    del mapped
    arrays["postings"][::2] = 0xFFFFFFFF
    container.save(path, "search segment", 1, ids, arrays)
    assert {hit.id for hit in SearchIndex.open(tmp_path).search("ant", 500)} <= set(ids)
    arrays["firsts"][-1] += 1
    container.save(path, "search segment", 1, ids, arrays)
    with pytest.raises(ModelError, match="damaged"):
        SearchIndex.open(tmp_path)


@pytest.mark.parametrize("documents", ["text", ["ab", "cd"], [(1.5, "a")], [(1, b"a")], None])
def test_what_is_not_pairs(documents):
    with pytest.raises(ArgumentTypeError):
        SearchIndex.build(documents)


@pytest.mark.parametrize("options", [{"k": -1}, {"k": "3"}, {"method": "bm"}, {"model": "m"}])
def test_bad_options(options):
    with pytest.raises(ArgumentError):
        SearchIndex.build(SPAM).search("cheap", **options)


@pytest.mark.parametrize("method", ["bm25", "lsi"])
def test_nothing_to_find(method):
    for documents in [], [(1, "")], [(1, "the")], SPAM:
        index = SearchIndex.build(documents)
        assert index.search_many(["", "?!", "zebra"], method=method) == [[], [], []]
        assert index.search("cheap", 0, method=method) == index.steps("zebra") == []
