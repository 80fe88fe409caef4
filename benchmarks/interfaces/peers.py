"""Peers that need more than a line to make ready. Each is imported only when it is timed."""

import os
import re
from functools import cache
from importlib import import_module
from importlib.resources import files
from types import SimpleNamespace

import syntagma as sg


@cache
def spacy_english():
    return import_module("spacy").load(os.environ.get("SPACY_MODEL", "en_core_web_sm"))


def spacy_doc(doc: sg.Doc):
    """Return the same analysis as a document of spaCy's, with its names for the relations."""
    renamed = {"root": "ROOT", "obj": "dobj", "iobj": "dative", "obl": "pobj", "nmod": "pobj"}
    renamed |= {"nsubj:pass": "nsubjpass", "aux:pass": "auxpass", "nmod:poss": "poss"}
    columns = {"words": "text", "lemmas": "lemma", "pos": "upos", "tags": "xpos"}
    return import_module("spacy.tokens").Doc(
        spacy_english().vocab,
        heads=[(token.head or token).index for token in doc],
        deps=[renamed.get(token.deprel, token.deprel) for token in doc],
        **{name: [getattr(token, ours) for token in doc] for name, ours in columns.items()},
    )


def spacy_only(*parts: str):
    """Return a function that runs only these parts of spaCy's pipeline."""
    english = spacy_english()
    others = [name for name in english.pipe_names if name not in parts]
    return lambda text: english(text, disable=others)


def lark_parser(rules: str, **options):
    """Return Lark's parser for a grammar in our notation. It takes tokens that are made already."""
    lark = import_module("lark")

    class Given(lark.lexer.Lexer):
        def __init__(self, *_): ...

        def lex(self, words):
            return (lark.Token(word.upper(), word) for word in words)

    words = " ".join(set(re.findall(r"'(\w+)'", rules))).upper()
    rules = re.sub(r"'(\w+)'", lambda m: m[1].upper(), rules.lower().replace(" ->", ":"))
    return lark.Lark(f"{rules}\n%declare {words}", start="s", lexer=Given, **options)


@cache
def symspell():
    """Return a function that gives symspellpy's best guess for a word."""
    module = import_module("symspellpy")
    peer = module.SymSpell()
    peer.load_dictionary(files(module) / "frequency_dictionary_en_82_765.txt", 0, 1)
    return lambda word: peer.lookup(word, module.Verbosity.TOP, include_unknown=True)[0].term


def sumy_summary(text: str, module: str, name: str) -> str:
    """sumy gets our tokenizers, which are quicker than its own and need no download."""
    stemmer = import_module("sumy.nlp.stemmers").Stemmer("english")
    summarizer = getattr(import_module(f"sumy.summarizers.{module}"), name)(stemmer)
    summarizer.stop_words = sg.corpus.stopwords.words("english")
    tokenizer = SimpleNamespace(to_sentences=sg.sent_tokenize, to_words=sg.word_tokenize)
    parser = import_module("sumy.parsers.plaintext").PlaintextParser.from_string(text, tokenizer)
    return " ".join(map(str, summarizer(parser.document, 2)))


def bm25s_search(texts: list[str]):
    """Index texts, and return a function that searches them. Numba is its fastest backend."""
    bm25s, stemmer = import_module("bm25s"), import_module("Stemmer").Stemmer("english")
    options = {"stopwords": "en", "stemmer": stemmer, "show_progress": False}
    index = bm25s.BM25(backend="numba")
    index.index(bm25s.tokenize(texts, **options), show_progress=False)

    def search(queries: list[str]):
        tokens = bm25s.tokenize(queries, return_ids=False, **options)
        return index.retrieve(tokens, k=3, show_progress=False, n_threads=1).documents

    return search


def pyrealb_clause(noun: str) -> str:
    p = import_module("pyrealb")
    predicate = p.VP(p.V("see").t("ps"), p.NP(p.D("a"), p.N(noun)))
    return p.S(p.NP(p.D("the"), p.N("senator")), predicate).typ({"neg": True}).realize()


def kenlm_model(path: str):
    kenlm = import_module("kenlm")
    config = kenlm.Config()
    config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
    return kenlm.Model(path, config)


def torch_model(kind: str, name: str, method: str = "forward", **options):
    """Return a function that runs a Transformers model on texts, as its manual shows."""
    transformers, torch = import_module("transformers"), import_module("torch")
    model = getattr(transformers, f"AutoModel{kind}").from_pretrained(name)
    encode = transformers.AutoTokenizer.from_pretrained(name)

    @torch.inference_mode()
    def run(*texts):
        return getattr(model, method)(
            **encode(*texts, padding=True, return_tensors="pt"), **options
        )

    return run
