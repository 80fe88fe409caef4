"""Extractive summaries beside sumy and summa, and ROUGE beside rouge-score."""

from collections.abc import Iterator
from functools import partial
from types import SimpleNamespace

from rouge_score.rouge_scorer import RougeScorer
from summa import summarizer as summa
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lsa import LsaSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words
from timing import HEADER, compare, seconds

import syntagma as sg
from syntagma.metrics import corpus_rouge, rouge
from syntagma.summarize import summarize

# sumy gets our tokenizers, which are quicker than its own and need no download.
_TOKENIZER = SimpleNamespace(
    to_sentences=sg.sent_tokenize,
    to_words=lambda text: [word for word in sg.word_tokenize(text) if word[0].isalpha()],
)


def _sumy(kind):
    summarizer = kind(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")

    def run(text, count):
        document = PlaintextParser.from_string(text, _TOKENIZER).document
        return " ".join(map(str, summarizer(document, count)))

    return run


def _summa(text, count):
    found = summa.summarize(" ".join(text.split()), ratio=1, scores=True)
    return " ".join(text for text, _ in sorted(found, key=lambda pair: -pair[1])[:count])


def _ours(method, text, count):
    return summarize(text, count, method=method).text


def _news(count):
    """Reuters stories of ten sentences or more, each with its headline."""
    reuters, stories = sg.corpus.reuters, []
    for name in reuters.fileids():
        headline, _, body = reuters.raw(name).partition("\n")
        if headline.isupper() and len(sg.sent_tokenize(body := " ".join(body.split()))) >= 10:
            stories.append((headline, body))
            if len(stories) == count:
                break
    return zip(*stories, strict=True)


def rows() -> Iterator[list[str]]:
    yield [*HEADER, "ROUGE-1 F1"]
    headlines, stories = _news(200)
    novel = sg.corpus.gutenberg.raw("melville-moby_dick.txt")
    chapters = " ".join(novel[25_000:65_000].split())
    for method, name, peers in [
        ("textrank", "TextRank", {"sumy": _sumy(TextRankSummarizer), "summa": _summa}),
        ("lsa", "LSA", {"sumy": _sumy(LsaSummarizer)}),
    ]:
        ours, written = partial(_ours, method), {}

        def each_story(who, run, written=written):
            written[who] = [run(story, 1) for story in stories]

        theirs = {who: partial(each_story, who, run) for who, run in peers.items()}
        task, work = f"{name}, a news story", partial(each_story, "Syntagma", ours)
        timed = compare(task, work, theirs, rounds=2, amount=len(stories))
        scores = {who: corpus_rouge(headlines, own)["rouge1"].f1 for who, own in written.items()}
        yield [*timed.cells(), ", ".join(f"{who} {100 * f1:.1f}" for who, f1 in scores.items())]
        theirs = {who: partial(run, chapters, 10) for who, run in peers.items()}
        task = f"{name}, 40,000 characters"
        yield [*compare(task, partial(ours, chapters, 10), theirs, rounds=2).cells(), ""]
        yield [f"{name}, *Moby Dick*", f"{seconds(partial(ours, novel, 10)):.2f} s", *[""] * 4]
    scorer = RougeScorer(["rouge1", "rouge2", "rougeL"])
    pairs = [(story[:400], story[300:700]) for story in stories]
    peers = {"rouge-score": lambda: [scorer.score(*pair) for pair in pairs]}
    timed = compare("ROUGE", lambda: [rouge(*p) for p in pairs], peers, rounds=3, amount=len(pairs))
    yield [*timed.cells(), ""]
