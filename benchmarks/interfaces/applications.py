"""The pipeline, and what is built on it: sentiment, spelling, search, summaries and translation."""

import syntagma as sg
from interfaces.cases import WRAPS, cases
from interfaces.inputs import (
    BITEXT,
    CALLS,
    DISTINCT,
    DOC,
    NOTHING,
    PARAGRAPHS,
    SENTENCES,
    TEXT,
    TOKEN_LISTS,
    corrupted,
    drawn,
    made,
    misspelt,
    recording,
    written,
)
from interfaces.processes import whole_time

SOME = TEXT.at(1, 20)
FILE = PARAGRAPHS.at(1, 10).to("\n\n".join).to(written)
PAIRS = BITEXT.to(lambda x: [(" ".join(a), " ".join(b)) for a, b, _ in x])
GUESSES = TOKEN_LISTS.at(1, 30).to(lambda x: (x, list(map(corrupted, x))))
RECORDINGS = made("seconds", recording, 1, 2)
ONE = SENTENCES.at(1, 1)
T5 = "'google-t5/t5-small'"


def pipeline():
    yield from cases(SOME, "pipeline.analyze(x)", spacy=("it(x)", "spacy_english()"))
    yield from cases(
        SENTENCES.at(1, 20),
        "it.pipe(x)",
        it="pipeline.Pipeline.load()",
        spacy=("it.pipe(x)", "spacy_english()"),
    )
    yield from cases(
        SOME, "pipeline.analyze(x, layers='$')", each="tokens tags constituents roles coref senses"
    )
    yield from cases(SOME, "pipeline.analyze(x, lang='$')", each="id ko zh auto")
    yield from cases(NOTHING, "pipeline.Pipeline.load()")
    yield from cases(FILE, "it.read(x)", it="pipeline.Pipeline.load()")
    yield from cases(FILE, "pipeline.read_sentences(x)", "pipeline.read_split(x)")
    yield from cases(DOC.at(1, 20), "it.evaluate(x)", it="pipeline.Pipeline.load()")
    layers = "pipeline.analyze(x, layers=['default', 'roles', 'coref'])"
    yield from cases(
        SOME,
        "[doc.Predicate.get(p, 'Agent') for p in it.predicates]",
        "[doc.Chain.to_html(c) for c in it.chains]",
        "[c.mentions for c in it.chains]",
        "[e.text for e in it.entities]",
        it=layers,
    )
    yield from cases(FILE, "batch.annotate(x, new_path(), workers=1)", clock=whole_time, warm=False)
    yield from cases(
        FILE,
        "batch.read_shards(it)",
        it="once(lambda file: batch.annotate(file, new_path(), workers=1).folder, x)",
    )


def sentiment():
    each = "[it.polarity_scores(s) for s in x]"
    vader = {
        "nltk": None,
        "vaderSentiment": (each, "vaderSentiment.vaderSentiment.SentimentIntensityAnalyzer()"),
    }
    yield from cases(SENTENCES, each, it="sentiment.SentimentIntensityAnalyzer()", **vader)
    fast = (each, "fastnltk.sentiment.SentimentIntensityAnalyzer()")
    yield from cases(
        SENTENCES, "sentiment.scores(x)", "[sentiment.analyze(s).score for s in x]", fastnltk=fast
    )
    yield from cases(
        SOME, "sentiment.aspects(x)", "sentiment.steps(x)", "sentiment.analyze(x).to_html()"
    )
    yield from cases(DISTINCT, "sentiment.Analyzer(dict.fromkeys(x, 1)).scores(['good'])")


def spell():
    wrong = DISTINCT.at(1, 30).to(lambda x: list(map(misspelt, x)))
    yield from cases(
        wrong, "[spell.suggest(w, 1) for w in x]", symspellpy=("[it(w) for w in x]", "symspell()")
    )
    typed = SOME.to(
        lambda x: " ".join(w if i % 20 else misspelt(w) for i, w in enumerate(x.split(), 10))
    )
    yield from cases(
        typed,
        "spell.correct(x)",
        symspellpy=(r"re.sub(r'\b[a-z]+\b', lambda w: it(w[0]), x)", "symspell()"),
    )
    yield from cases(typed, "spell.check(x)", "spell.steps(x)")
    yield from cases(SENTENCES, "spell.Speller.train(x)")
    yield from cases(DISTINCT, "spell.Speller.load().accepting(x)")


def search():
    build = "search.SearchIndex.build(enumerate({}))"
    yield from cases(
        PARAGRAPHS.at(3, 200), build.format("x") + " and None", bm25s="bm25s_search(x) and None"
    )
    queries = DISTINCT.at(3, 60).to(lambda x: [" ".join(x[i : i + 3]) for i in range(0, len(x), 3)])
    theirs = "bm25s_search(paragraphs())"
    yield from cases(
        queries,
        "[it.search(q, 3) for q in x]",
        it=build.format("paragraphs()"),
        bm25s=("[it([q]) for q in x]", theirs),
    )
    yield from cases(
        queries, "it.search_many(x, 3)", it=build.format("paragraphs()"), bm25s=("it(x)", theirs)
    )
    yield from cases(
        PARAGRAPHS,
        "[hit.snippet.line() for hit in it.search('the people of our nation')]",
        "it.search('people', method='lsi')",
        "it.steps('people')",
        "it.add({'new': 'one more law'})",
        "search.SearchIndex.open(saved(it))",
        it=build.format("x"),
    )
    yield from cases(FILE, "search.index_files([x])")
    yield from cases(DISTINCT, "search.Dictionary(dict(zip(x, x)), 'en').translate('the law')")
    links = drawn(
        "links", lambda r, n: [*map(tuple, r.integers(0, 2 + n // 5, (n, 2)).tolist())], 5, 1000
    )
    yield from cases(links, "search.pagerank(x)", networkx="networkx.pagerank(networkx.DiGraph(x))")


def summarize():
    text = TEXT.at(3, 30)
    yield from cases(
        text,
        "summarize.textrank(x, 2).text",
        needs=100,
        sumy="sumy_summary(x, 'text_rank', 'TextRankSummarizer')",
        summa="summa.summarizer.summarize(x, words=60)",
    )
    yield from cases(
        text, "summarize.lsa(x, 2).text", needs=100, sumy="sumy_summary(x, 'lsa', 'LsaSummarizer')"
    )
    yield from cases(text, "summarize.summarize(x, 2)", "summarize.steps(x, 2)", needs=100)


def translate():
    corpus = "[translate.AlignedSent(a, b) for a, b, _ in x]"
    few = BITEXT.at(2, 10)
    yield from cases(
        BITEXT, corpus, "[translate.Alignment.fromstring(links).invert() for *_, links in x]"
    )
    yield from cases(few, "translate.$(it, 3)", it=corpus, each="IBMModel1 IBMModel2 HMMAligner")
    yield from cases(few, "translate.align(it)", it=corpus)
    links = "[translate.Alignment.fromstring(links) for *_, links in x]"
    yield from cases(
        BITEXT,
        "[translate.alignment_error_rate(a, a) for a in it]",
        "[translate.symmetrize(a, a) for a in it]",
        it=links,
    )
    extraction = (
        "[{}phrase_extraction(' '.join(a), ' '.join(b), list(links)) for (a, b, _),"
        " links in zip(x, it)]"
    )
    yield from cases(
        few,
        extraction.format("translate."),
        it=links,
        nltk=(
            extraction.format("nltk.translate.phrase_based."),
            links.replace("translate", "nltk.translate"),
        ),
    )
    growing = "[{}grow_diag_final_and(len(a), len(b), links, links) for a, b, links in x]"
    yield from cases(few, growing.format("translate."), nltk=growing.format("nltk.translate.gdfa."))
    yield from cases(
        GUESSES,
        "[translate.bleu_score.sentence_bleu([a], b) for a, b in zip(*x)]",
        "translate.bleu_score.corpus_bleu([[a] for a in x[0]], x[1])",
        "[translate.bleu_score.sentence_bleu([a], b,"
        " smoothing_function=translate.bleu_score.SmoothingFunction().method4) for a,"
        " b in zip(*x)]",
    )
    yield from cases(
        GUESSES.at(1, 10),
        "[translate.meteor_score.meteor_score([a], b) for a, b in zip(*x)]",
        "[translate.meteor_score.single_meteor_score(a, b) for a, b in zip(*x)]",
        nltk="[nltk.translate.meteor([a], b) for a, b in zip(*x)]",
    )
    lines = GUESSES.to(lambda x: [[" ".join(s).replace(" .", ".") for s in side] for side in x])
    yield from cases(
        lines,
        "translate.$(x[1], x[0]).score",
        each="bleu chrf",
        nltk=None,
        fastnltk=None,
        sacrebleu="sacrebleu.corpus_$(x[1], [x[0]]).score",
    )
    yield from cases(PAIRS.at(2, 20), "translate.Translator.train(x)")
    yield from cases(
        PAIRS.at(1, 3),
        "[it.translate(a) for a, _ in x]",
        it="translate.Translator.train([(' '.join(a), ' '.join(b)) for a, b, _ in bitext()[:500]])",
    )
    yield from cases(
        PAIRS, "translate.read_parallel(*it)", it="[written('\\n'.join(side)) for side in zip(*x)]"
    )
    yield from cases(
        CALLS.at(1, 5),
        "it.translate('They lost the computer. ' * len(x))",
        it="translate.TransferTranslator.load(EXAMPLES / 'english-korean.toml')",
    )
    bleu = "translate.bleu_score"
    yield from cases(
        GUESSES,
        f"[{bleu}.modified_precision([a], b, 2) for a, b in zip(*x)]",
        f"[{bleu}.brevity_penalty({bleu}.closest_ref_length([a], 9), 9) for a in x[0]]",
    )


def speech():
    yield from cases(
        DISTINCT, "speech.rescore(it, it)", it="{w: 1 / (2 + i) for i, w in enumerate(x)}"
    )
    yield from cases(RECORDINGS, "speech.Audio.load(x, rate=16_000)")
    yield from cases(
        SENTENCES,
        "speech.Transcript([speech.Segment(i, i + 1, s) for i, s in enumerate(x)], 'en',"
        " len(x)).to_srt()",
    )
    words = DISTINCT.at(1, 3).to(" ".join)
    yield from cases(
        words, "speech.synthesize(x)", "speech.speak(x, new_path('.wav'))", clock=whole_time
    )
    yield from cases(
        RECORDINGS.to(lambda x: sg.speech.Audio.load(x, rate=16_000)),
        "speech.transcribe(x, threads=1).text",
        target=WRAPS,
        faster_whisper=("it(x)", "speaking._faster_whisper()"),
    )
    yield from cases(NOTHING, "speech.Recognizer.load()")


def pretrained():
    def beside(kind, name, line, *how):
        return line, f"torch_model({', '.join([repr(kind), name, *how])})"

    name = "'sentence-transformers/all-MiniLM-L6-v2'"
    yield from cases(
        SENTENCES.at(1, 3),
        "it.texts(x)",
        it=f"pretrained.Encoder.load({name}, threads=1)",
        transformers=beside("", name, "it(x)[0].mean(1)"),
    )
    yield from cases(
        NOTHING,
        f"pretrained.load({name})",
        target=WRAPS,
        transformers=f"torch_model('', {name})",
    )
    yield from cases(
        CALLS,
        f"[pretrained.fetch({name}, ['config.json']) for _ in x]",
        f"[pretrained.shared(pretrained.Encoder, {name}) for _ in x]",
    )
    name = "'distilbert/distilbert-base-uncased-finetuned-sst-2-english'"
    yield from cases(
        ONE,
        "it.logits(x)",
        it=f"pretrained.Classifier.load({name}, threads=1)",
        transformers=beside("ForSequenceClassification", name, "it(x).logits"),
    )
    name = "'distilbert/distilbert-base-cased-distilled-squad'"
    yield from cases(
        ONE,
        "it.answers([('Who?', s) for s in x])",
        it=f"pretrained.Reader.load({name}, threads=1)",
        transformers=beside("ForQuestionAnswering", name, "it(['Who?'] * len(x), x)[0].argmax(1)"),
    )
    short = ONE.to(lambda x: [" ".join(s.split()[:8]) for s in x])
    theirs = beside(
        "ForSeq2SeqLM",
        T5,
        "it(['translate English to German: ' + s for s in x])",
        "'generate'",
        "max_new_tokens=20",
    )
    yield from cases(
        short,
        "it.generate(x, prefix='translate English to German: ', beams=1, max_pieces=20)",
        it=f"pretrained.Generator.load({T5}, threads=1)",
        transformers=theirs,
    )
    yield from cases(
        short,
        "[it.translate(s) for s in x]",
        it="translate.NeuralTranslator.load(target='de', beams=1)",
    )
    yield from cases(TEXT.at(2, 2), f"summarize.abstractive(x, 1, model={T5})")
    yield from cases(
        TOKEN_LISTS.at(1, 1), "[it.tag(s) for s in x]", it="wsd.EncoderSenseModel.load()"
    )
