"""The usual chains of taggers, ready to train."""

from collections import Counter

from syntagma.tag.api import Report, TaggerI
from syntagma.tag.brill import brill24
from syntagma.tag.brill_trainer import BrillTaggerTrainer
from syntagma.tag.sequential import (
    AffixTagger,
    BigramTagger,
    DefaultTagger,
    TrigramTagger,
    UnigramTagger,
)
from syntagma.tag.util import Tagged


def unigram(sentences: list[Tagged]) -> UnigramTagger:
    """An unknown word goes by its ending, or else gets the commonest tag."""
    tags = Counter(tag for sentence in sentences for _, tag in sentence)
    endings = AffixTagger(sentences, backoff=DefaultTagger(max(tags, key=tags.__getitem__)))
    return UnigramTagger(sentences, backoff=endings)


def bigram(sentences: list[Tagged]) -> BigramTagger:
    return BigramTagger(sentences, backoff=unigram(sentences))


def trigram(sentences: list[Tagged]) -> TaggerI:
    return TrigramTagger(sentences, backoff=bigram(sentences))


def brill(sentences: list[Tagged], report: Report = None) -> TaggerI:
    return BrillTaggerTrainer(unigram(sentences), brill24()).train(sentences, report=report)
