"""From a folder of English reviews to one HTML page: sentiment, aspects, phrases and quotations.

    python examples/jobs/review_report.py                      # The sample
    python examples/jobs/review_report.py my-reviews/ -o report.html

A review is a file, or a row of a table. PDF, Word and Excel files need the `documents` extra.
"""

import argparse
import os
import sys
from collections import Counter, defaultdict
from html import escape
from itertools import tee
from pathlib import Path
from string import Template
from typing import NamedTuple

import syntagma as sg
from syntagma import sentiment
from syntagma.classify import LanguageIdentifier

HERE = Path(__file__).parent
MOST_ROWS = 12
VAGUE = {"thing", "one", "everything", "something", "way", "lot"}  # These name no aspect.
LABELS = ["negative", "neutral", "positive"]


class Quotation(NamedTuple):
    score: float
    label: str
    source: str
    text: str
    marked: slice = slice(0, 0)


class Findings:
    def __init__(self):
        self.labels = Counter()
        self.sentences = []  # Each as a quotation, with its words.
        self.aspects = defaultdict(list)
        self.opinions = defaultdict(Counter)

    def add(self, source, doc):
        review = sentiment.analyze(doc)
        self.labels[review.label] += 1
        lemmas = {token.end: token.lemma for token in doc}
        for sentence, judged in zip(doc.sentences, review.sentences, strict=True):
            whole = Quotation(judged.score, judged.label, source, judged.text)
            self.sentences.append((whole, [token.text.lower() for token in sentence]))
            for aspect in judged.aspects:
                name = " ".join([*aspect.text.split()[:-1], lemmas[aspect.end]]).lower()
                if name in VAGUE:
                    continue
                marked = slice(aspect.start - judged.start, aspect.end - judged.start)
                quotation = Quotation(aspect.score, aspect.label, source, judged.text, marked)
                self.aspects[name].append(quotation)
                self.opinions[name].update(opinion.lower() for opinion in aspect.opinions)

    def phrases(self):
        """Return pairs of words that stick together, with the sentences that have each."""
        words = [word for _, own in self.sentences for word in [*own, "."]]
        best = sg.collocations.discover(words, min_count=2, n=MOST_ROWS)
        found = {row.words: [] for row in best}
        for quotation, own in self.sentences:
            for pair in found.keys() & sg.bigrams(own):
                found[pair].append(quotation)
        return {" ".join(pair): quotations for pair, quotations in found.items()}


def english_reviews(paths, column, left_out):
    identifier = LanguageIdentifier()
    parent = f"{paths[0]}{os.sep}" if len(paths) == 1 else ""
    for document in sg.read_documents(*paths, column=column, any_column=True, on_error=left_out):
        if not (text := document.read().strip()):
            continue
        too_short = text.isascii() and len(text.split()) < 4  # "Basket location" looks French.
        likeliest = [] if too_short else identifier.rank(text, 1)
        if likeliest and likeliest[0].language != "en" and likeliest[0].probability > 0.99:
            left_out(f"{document.source}: this looks {likeliest[0].name}")
        else:
            yield document.source.removeprefix(parent), text


# Each piece of a review, and each file's name, goes through `escape` on its way into the page.


def quoted(quotation, reach=200):
    text, marked = quotation.text, quotation.marked
    before, after = text[: marked.start], text[marked.stop :]
    before = before if len(before) <= reach else "…" + before[-reach:]
    after = after if len(after) <= reach else after[:reach] + "…"
    mark = f"<mark>{escape(text[marked])}</mark>" if text[marked] else ""
    source = f"<cite>{escape(quotation.source)}</cite>"
    words = f"{escape(before)}{mark}{escape(after)}"
    return f'<blockquote class="{quotation.label}"><p dir="auto">{words}</p>{source}</blockquote>'


def strongest(quotations, label, n):
    own = {each.text: each for each in quotations if each.label == label}
    return "".join(map(quoted, sorted(own.values(), key=lambda each: -abs(each.score))[:n]))


def chart(groups, notes):
    """Return a row of bars for each of the largest groups, which opens to show quotations."""
    rows = sorted(groups.items(), key=lambda item: -len(item[1]))[:MOST_ROWS]
    counts = [Counter(each.label for each in quotations) for _, quotations in rows]
    longest = max((own[label] for own in counts for label in LABELS), default=1)
    parts = []
    for (name, quotations), own in zip(rows, counts, strict=True):
        bars = "".join(
            f'<span class="bar {label}" role="img" aria-label="{own[label]} {label}">'
            f'<i style="width:{80 * own[label] / longest:.1f}%"></i>{own[label] or ""}</span>'
            for label in ["negative", "positive"]
        )
        title = f'<span><b dir="auto">{escape(name)}</b><small>{escape(notes[name])}</small></span>'
        quotes = "".join(strongest(quotations, label, 2) for label in LABELS)
        parts.append(f"<details><summary>{title}{bars}</summary><div>{quotes}</div></details>")
    return "\n".join(parts) or "<p>None were found.</p>"


def page(title, findings, problems):
    total, phrases = findings.labels.total(), findings.phrases()
    sentences = [quotation for quotation, _ in findings.sentences]
    said = {name: ", ".join(dict(own.most_common(3))) for name, own in findings.opinions.items()}
    uses = {name: f"in {len(own):,} sentences" for name, own in phrases.items()}
    shares = [(label, findings.labels[label]) for label in LABELS]
    listed = "".join(f"<li>{escape(str(problem))}</li>" for problem in problems)
    return Template((HERE / "review_report.template").read_text("utf-8")).substitute(
        title=escape(title),
        total=f"{total:,} review{'s' * (total != 1)}",
        tiles="".join(
            f'<p class="{label}"><b>{n / total:.0%}</b>{n:,} {label}</p>' for label, n in shares
        ),
        shares="".join(f'<i class="{label}" style="flex:{n}"></i>' for label, n in shares if n),
        aspects=chart(findings.aspects, said),
        phrases=chart(phrases, uses),
        complaints=strongest(sentences, "negative", 4) or "<p>There are none.</p>",
        praise=strongest(sentences, "positive", 4) or "<p>There is none.</p>",
        left_out=listed and f"<h2>Left out</h2><ul>{listed}</ul>",
    )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="*", type=Path, default=[HERE / "reviews"], metavar="PATH")
    parser.add_argument("-o", "--output", type=Path, default=Path("review-report.html"))
    parser.add_argument("--column", help="the column of a table that has the reviews")
    parser.add_argument("--title", default="What the reviews say")
    options = parser.parse_args()
    if any(options.output.resolve().is_relative_to(path.resolve()) for path in options.paths):
        parser.error(f"{options.output} would be among the reviews. Name another place with -o.")

    findings, problems = Findings(), []
    reviews, again = tee(english_reviews(options.paths, options.column, problems.append))
    pipeline = sg.Pipeline.load("en", layers=["tags", "lemmas", "dependencies"])
    for (source, _), doc in zip(reviews, pipeline.pipe(text for _, text in again), strict=True):
        findings.add(source, doc)
    for problem in problems:
        print(f"Left out {problem}", file=sys.stderr)
    if not findings.labels:
        sys.exit("There are no English reviews to report on.")
    html = page(options.title, findings, problems)
    options.output.write_text(html, "utf-8", errors="replace")
    print("Reviews:", ", ".join(f"{findings.labels[label]:,} {label}" for label in LABELS))
    print(f"The report is in {options.output}")


if __name__ == "__main__":
    try:
        main()
    except (sg.SyntagmaError, OSError) as error:
        sys.exit(str(error))
