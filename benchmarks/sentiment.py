"""Sentiment, beside NLTK, vaderSentiment and fastnltk."""

import json
import lzma
import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import fastnltk.sentiment
import nltk.sentiment
from timing import HEADER, compare
from vaderSentiment import vaderSentiment

import syntagma as sg
from syntagma import sentiment

DATA = Path(os.environ.get("SYNTAGMA_DATA", ""))

Labelled = list[tuple[str, bool]]


def _lines(name: str) -> list[str]:
    return sg.data.find(f"corpora/{name}").read_text("utf-8", "replace").splitlines()


def films() -> Labelled:
    with lzma.open(DATA / "classify/sst2-dev.tsv.xz", "rt", encoding="utf-8") as lines:
        return [(line[4:].strip(), line.startswith("pos")) for line in lines]


def product_aspects(corpus: str) -> list[tuple[str, dict[str, bool]]]:
    """Hu and Liu's sentences, each with its aspects and whether they are praised."""
    files = sorted(each.name for each in sg.data.find(f"corpora/{corpus}").iterdir())
    lines = (line for name in files if name != "README.txt" for line in _lines(f"{corpus}/{name}"))
    found = []
    for labels, _, text in (line.partition("##") for line in lines):
        if pairs := re.findall(r"(\w[\w -]*)\[([+-])\d?\]", labels):
            found.append((text, {name.strip().lower(): sign == "+" for name, sign in pairs}))
    return found


def products(corpus: str) -> Labelled:
    labelled = ((text, set(aspects.values())) for text, aspects in product_aspects(corpus))
    return [(text, signs.pop()) for text, signs in labelled if len(signs) == 1]


def pros_and_cons() -> Labelled:
    return [
        (re.sub(r"</?(Pros|Cons)>", "", line).strip(), side == "Pros")
        for side in ("Pros", "Cons")
        for line in _lines(f"pros_cons/Integrated{side}.txt")[::5]
    ]


def tweets() -> Labelled:
    """Their labels come from their emoticons, so those are taken out."""
    return [
        (re.sub(r"[:;=]-?[()DpP]+", "", json.loads(line)["text"]), side == "positive")
        for side in ("positive", "negative")
        for line in _lines(f"twitter_samples/{side}_tweets.json")
    ]


def accuracy(score: Callable[[str], float], data: Labelled) -> float:
    """By the sign of the score, with all zeros given to whichever class does better."""
    scored = [(score(text), positive) for text, positive in data]
    ties = [positive for value, positive in scored if not value]
    right = sum((value > 0) == positive for value, positive in scored if value)
    return 100 * (right + max(sum(ties), len(ties) - sum(ties))) / len(data)


def _peers() -> dict[str, Callable[[str], dict[str, float]]]:
    lexicon = Path(vaderSentiment.__file__).with_name("vader_lexicon.txt")
    nltk.data.path.append(str(lexicon.parent))
    return {
        "NLTK": nltk.sentiment.SentimentIntensityAnalyzer(lexicon.name).polarity_scores,
        "vaderSentiment": vaderSentiment.SentimentIntensityAnalyzer().polarity_scores,
        "fastnltk": fastnltk.sentiment.SentimentIntensityAnalyzer().polarity_scores,
    }


def accuracies() -> Iterator[list[str]]:
    for name, data, target in [
        ("SST-2 dev", films(), 5),
        ("product reviews 2", products("product_reviews_2"), None),
        ("pros and cons", pros_and_cons(), None),
        ("tweets less their emoticons", tweets(), None),
    ]:
        ours = accuracy(lambda text: sentiment.analyze(text).score, data)
        theirs, peer = max(
            (accuracy(lambda text, scores=scores: scores(text)["compound"], data), peer)
            for peer, scores in _peers().items()
        )
        goal = f"+{target}" + ", missed" * (ours - theirs < target) if target else ""
        cells = f"{ours:.1f}", f"{peer}: {theirs:.1f}", f"{ours - theirs:+.1f}"
        yield [f"Sentiment accuracy, {name}", *cells, goal]


def _over(call: Callable[[str], object], texts: list[str]) -> Callable[[], object]:
    return lambda: [call(text) for text in texts]


def speeds() -> Iterator[list[str]]:
    """NLTK and vaderSentiment are far slower than fastnltk, so they run only on the short list."""
    lines = [text for text, _ in products("product_reviews_1") + products("product_reviews_2")]
    reviews = [" ".join(lines[i : i + 20]) for i in range(0, len(lines), 20)]
    vader = sentiment.SentimentIntensityAnalyzer().polarity_scores
    for kind, texts in [
        ("sentences", [text for text, _ in films()]),
        ("tweets", [text for text, _ in tweets()]),
        ("reviews", reviews),
    ]:
        peers = {name: _over(call, texts) for name, call in _peers().items()}
        peers = peers if kind == "sentences" else {"fastnltk": peers["fastnltk"]}
        words = sum(len(text.split()) for text in texts)
        for task, work in [
            ("`sentiment.analyze`", _over(sentiment.analyze, texts)),
            ("`sentiment.scores`", partial(sentiment.scores, texts)),
            ("VADER", _over(vader, texts)),
        ]:
            yield compare(f"{task}, {kind}", work, peers, amount=words, unit="words").cells()


def rows() -> Iterator[list[str]]:
    if "SYNTAGMA_DATA" not in os.environ:
        print("Sentiment was not measured: set SYNTAGMA_DATA to the folder of treebanks.")
        return
    yield HEADER
    yield from accuracies()
    yield from speeds()
