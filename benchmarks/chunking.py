"""Backoff taggers, Brill's trainer and chunkers, beside NLTK and fastnltk."""

from collections.abc import Iterator

import fastnltk.chunk
import fastnltk.tag
import nltk
from timing import HEADER, Comparison, compare

import syntagma as sg
from syntagma import chunk, tag

CASCADE = r"""
NP: {<DT|PRP\$>?<JJ.*|CD>*<NN.*>+}
    {<PRP>}
PP: {<IN><NP>}
VP: {<MD>?<VB.*>+<NP|PP>*}
"""
PLAIN = "NP: {<DT><NN>}"  # fastnltk reads no repetition and no second stage.


def _each(call, items):
    return lambda: [call(item) for item in items]


def _chain(module, data):
    tagger = module.DefaultTagger("NN")
    for kind in module.UnigramTagger, module.BigramTagger, module.TrigramTagger:
        tagger = kind(data, backoff=tagger)
    return tagger


def ngrams(news) -> Iterator[Comparison]:
    words = [*map(tag.untag, news)]
    size = {"amount": sum(map(len, news)), "unit": "tokens", "rounds": 5}
    makers = {
        name: lambda module, name=name: getattr(module, f"{name}Tagger")(news)
        for name in ("Unigram", "Bigram", "Trigram")
    } | {"Backoff chain": lambda module: _chain(module, news)}
    for name, make in makers.items():
        for peer, module, target in ("NLTK", nltk, 5), ("fastnltk", fastnltk.tag, 2):
            if peer == "fastnltk" and name == "Backoff chain":  # It takes no tagger as a backoff.
                continue
            work = {peer: lambda make=make, module=module: make(module)}
            yield compare(f"{name}, training", lambda m=make: m(tag), work, target=target, **size)
            ours, work = _each(make(tag).tag, words), {peer: _each(make(module).tag, words)}
            yield compare(f"{name}, tagging", ours, work, target=target, **size)


def brill(news) -> Iterator[Comparison]:
    data, taggers = news[2000:3000], {}

    def training(module):
        initial = module.UnigramTagger(news[:2000], backoff=module.DefaultTagger("NN"))
        trainer = module.BrillTaggerTrainer(initial, module.brill.brill24(), deterministic=True)
        return lambda: taggers.update({module: trainer.train(data)})

    task = f"Brill, 200 rules from {sum(map(len, data)):,} tokens"
    yield compare(task, training(tag), {"NLTK": training(nltk.tag)}, rounds=2, target=20)
    assert [*map(str, taggers[tag].rules())] == [*map(str, taggers[nltk.tag].rules())]
    words = [*map(tag.untag, news[3000:4000])]
    ours, theirs = (_each(taggers[module].tag, words) for module in (tag, nltk.tag))
    size = {"amount": sum(map(len, words)), "unit": "tokens"}
    yield compare("Brill, tagging", ours, {"NLTK": theirs}, rounds=3, **size)


def patterns(sentences) -> Iterator[Comparison]:
    size = {"amount": sum(map(len, sentences)), "unit": "tokens", "rounds": 5}
    for task, grammar, peers in [
        ("one plain rule", PLAIN, {"NLTK": nltk, "fastnltk": fastnltk.chunk}),
        ("`<[CDJNP].*>+`", "NP: {<[CDJNP].*>+}", {"NLTK": nltk}),
        ("three stages", CASCADE, {"NLTK": nltk}),
    ]:
        work = {name: _each(m.RegexpParser(grammar).parse, sentences) for name, m in peers.items()}
        ours = _each(chunk.RegexpParser(grammar).parse, sentences)
        yield compare(f"`RegexpParser`, {task}", ours, work, **size)


def rows() -> Iterator[list[str]]:
    news = list(sg.corpus.brown.tagged_sents(categories="news"))
    conll = sg.corpus.conll2000
    yield HEADER
    for part in ngrams(news), brill(news), patterns(list(conll.tagged_sents("test.txt"))):
        yield from (comparison.cells() for comparison in part)
    chunker = chunk.TaggerChunker.train(conll.iob_sents("train.txt"))
    f1 = 100 * chunker.accuracy(conll.iob_sents("test.txt")).f_measure()
    yield [
        "`TaggerChunker`, CoNLL-2000 test F1",
        f"{f1:.2f}",
        "",
        "",
        "93.5" + ", missed" * (f1 < 93.5),
    ]
