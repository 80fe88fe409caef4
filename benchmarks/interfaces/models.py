"""Taggers, chunkers, language models, classifiers, vectors and decoders."""

import syntagma as sg
from interfaces.cases import WRAPS, cases
from interfaces.inputs import (
    CALLS,
    CHUNKED,
    FEATURESETS,
    LABELLED,
    PARAGRAPHS,
    PLAIN_WORDS,
    SENTENCES,
    TAGGED,
    TEXT,
    TOKEN_LISTS,
    WORDS,
    drawn,
)

FEW = TAGGED.at(3, 20)
SOME = TOKEN_LISTS.at(1, 20)
TAG_EACH = "[it.tag(s) for s in x]"
BACKOFF = "backoff=tag.UnigramTagger(training(), backoff=tag.DefaultTagger('NN'))"
BRILL = (
    "tag.BrillTaggerTrainer(tag.UnigramTagger(training()[:50],"
    " backoff=tag.DefaultTagger('NN')), tag.brill.nltkdemo18())"
)
PADDED = "*lm.preprocessing.padded_everygram_pipeline(3, {})"
TEXTS = LABELLED.to(lambda x: [text for text, _ in x])


def tag():
    spacy = (
        "[it(spacy.tokens.Doc(it.vocab, s), disable=['parser', 'ner', 'lemmatizer']) for s in x]",
        "spacy_english()",
    )
    yield from cases(
        SOME,
        "[tag.pos_tag(s) for s in x]",
        "tag.pos_tag_sents(x)",
        nltk=None,
        spacy=spacy,
    )
    trained = "fitted({}.tag.PerceptronTagger({}), training()[:100], by='train')"
    yield from cases(
        SOME,
        TAG_EACH,
        it="tag.PerceptronTagger()",
        nltk=(TAG_EACH, trained.format("nltk", "load=False")),
    )
    yield from cases(FEW, "fitted(tag.PerceptronTagger(load=False), x, by='train')", fastnltk=None)
    for tagger in [
        "UnigramTagger(training())",
        f"BigramTagger(training(), {BACKOFF})",
        f"TrigramTagger(training(), {BACKOFF})",
        "NgramTagger(4, training())",
        "AffixTagger(train=training())",
        "DefaultTagger('NN')",
        "RegexpTagger([('.*ing$', 'VBG'), ('.*s$', 'NNS'), ('.*', 'NN')])",
    ]:
        yield from cases(TOKEN_LISTS, TAG_EACH, it=f"tag.{tagger}")
    yield from cases(TAGGED, "tag.$Tagger(train=x)", each="Unigram Bigram Trigram Affix")
    yield from cases(
        TAGGED,
        "tag.LookupTagger.train(x)",
        "tag.HiddenMarkovModelTrainer().train_supervised(x)",
        "fitted(tag.TnT(), x, by='train')",
        "tag.ConstraintTagger.train(x)",
        "[tag.untag(s) for s in x]",
    )
    yield from cases(TAGGED, "it.accuracy(x)", it="tag.UnigramTagger(training())")
    yield from cases(
        TAGGED,
        "[tag.tuple2str(t) for s in x for t in s]",
        "[tag.map_tag('en-ptb', 'universal', t) for s in x for _, t in s]",
    )
    yield from cases(WORDS.to(lambda x: [f"{w}/NN" for w in x]), "[tag.str2tuple(w) for w in x]")
    yield from cases(FEW, "it.train(x, 20)", it=BRILL)
    yield from cases(
        SOME,
        TAG_EACH,
        it=(
            f"tag.BrillTagger(tag.UnigramTagger(training()[:50]),"
            f" {BRILL}.train(training()[50:100], 20).rules())"
        ),
    )
    yield from cases(
        CALLS.at(1, 10),
        "[tbl.Template(tag.brill.Pos([-1]), tag.brill.Word([n])) for n in x]",
        "[tbl.Rule('0', 'NN', 'VB', [(tag.brill.Pos([n]), 'TO')]).format('verbose') for n in x]",
    )
    yield from cases(SOME, TAG_EACH, it="tag.HiddenMarkovModelTagger.train(training())")
    yield from cases(SOME, TAG_EACH, it="fitted(tag.TnT(), tagged(), by='train')")
    yield from cases(
        FEW.at(2, 5),
        "tag.HiddenMarkovModelTrainer(list('AB'), list({w for s in x for w,"
        " _ in s})).train_unsupervised(x, max_iterations=2)",
    )
    yield from cases(
        FEW.at(2, 4), "tag.CRFTagger().train(x, new_path()) and None", "tag.MaxentTagger.train(x)"
    )
    yield from cases(
        SOME, TAG_EACH, it="fitted(tag.CRFTagger(), training()[:40], new_path(), by='train')"
    )
    yield from cases(FEW, "tag.ClassifierBasedPOSTagger(train=x)")
    for tagger in [
        "MaxentTagger.train(training()[:40])",
        "ClassifierBasedPOSTagger(train=training()[:100])",
        "ClassifierBasedTagger(lambda s, i, _: {'end': s[i][-2:]}, training())",
        "ConstraintTagger.train(training())",
        "VotingTagger([tag.UnigramTagger(training()), tag.AffixTagger(training())])",
        "StackedTagger.train(training()[:50], taggers=[tag.UnigramTagger, tag.AffixTagger])",
    ]:
        yield from cases(SOME, TAG_EACH, it=f"tag.{tagger}")
    yield from cases(TAGGED, "tag.load_tagger(it)", it="saved(tag.BigramTagger(x))")


def chunk():
    yield from cases(TAGGED, "[it.parse(s) for s in x]", it="chunk.RegexpParser(CHUNK_RULES)")
    yield from cases(CALLS, "[chunk.RegexpParser(CHUNK_RULES) for _ in x]")
    yield from cases(
        TAGGED,
        "[it.parse(s) for s in x]",
        it="chunk.RegexpChunkParser([chunk.regexp.ChunkRule('<DT>?<NN.*>+', '')])",
    )
    own = "[chunk.conlltags2tree(s) for s in x]"
    triples = CHUNKED.to(lambda x: list(map(sg.tree2conlltags, x)))
    yield from cases(triples, own)
    yield from cases(triples, "[chunk.tree2conll$(t) for t in it]", it=own, each="tags str")
    yield from cases(
        triples,
        "[s.f_measure() for s in [chunk.ChunkScore()] if [s.score(t, t) for t in it]]",
        "chunk.accuracy(chunk.RegexpParser(CHUNK_RULES), it)",
        it=own,
    )
    yield from cases(
        CHUNKED.to(lambda x: list(map(sg.tree2conllstr, x))), "[chunk.conllstr2tree(s) for s in x]"
    )
    yield from cases(
        TAGGED.to(
            lambda x: [
                f"[ {' '.join(map('/'.join, s))} ]" for s in x if not {"[", "]"} & {*dict(s)}
            ]
        ),
        "[chunk.tagstr2tree(s) for s in x]",
    )
    spacy = (
        "[it(spacy.tokens.Doc(it.vocab, [w for w, _ in s])) for s in x]",
        "spacy_english().get_pipe('ner')",
    )
    yield from cases(
        FEW,
        "[chunk.ne_chunk(s) for s in x]",
        "list(chunk.ne_chunk_sents(x))",
        nltk=None,
        fastnltk=None,
        spacy=spacy,
    )
    yield from cases(CHUNKED.at(2, 20), "chunk.TaggerChunker.train(x)")
    yield from cases(
        FEW, "[it.parse(s) for s in x]", it="chunk.TaggerChunker.train(chunked()[-100:])"
    )
    spans = "[(s, [(0, s.index(' '), 'FIRST')]) for s in {}]"
    yield from cases(SENTENCES.at(2, 20), f"chunk.EntityRecognizer.train({spans.format('x')})")
    yield from cases(
        TEXT,
        "it.recognize(x)",
        it=f"chunk.EntityRecognizer.train({spans.format('sentences()[:50]')})",
    )
    yield from cases(SOME, "chunk.TaggerSegmenter.train(x)")
    yield from cases(
        WORDS.at(5, 500).to("".join),
        "it.tokenize(x)",
        it="chunk.TaggerSegmenter.train(token_lists()[:100])",
    )


def lm():
    models = (
        "Lidstone(0.1,3) KneserNeyInterpolated(3)"
        " WittenBellInterpolated(3) AbsoluteDiscountingInterpolated(3)"
        " StupidBackoff(order=3) ModifiedKneserNey(3)"
    )
    fitting = f"fitted(lm.$, {PADDED.format('x')})"
    yield from cases(TOKEN_LISTS, fitting, each="MLE(3)", fastnltk="fitted(fastnltk.lm.$, x)")
    yield from cases(TOKEN_LISTS, fitting, each="KneserNeyInterpolated(3)", fastnltk=None)
    ready = f"fitted(lm.$, {PADDED.format('token_lists()[:200]')})"
    triples = WORDS.at(3, 100).to(lambda x: list(sg.trigrams(x)))
    scores, rust = (
        "[it.score(c, (a, b)) for a, b, c in x]",
        "fitted(fastnltk.lm.$, token_lists()[:200])",
    )
    yield from cases(triples, scores, it=ready, each="MLE(3) Laplace(3)", fastnltk=(scores, rust))
    yield from cases(triples, scores, it=ready, each=models, fastnltk=None)
    yield from cases(triples, "it.perplexity(x)", it=ready, each="Laplace(3)", fastnltk=None)
    words = "it.generate(len(x), random_seed=1)"
    yield from cases(
        CALLS.at(2, 20), words, it=ready, each="MLE(3)", fastnltk=None
    )  # It ignores context.
    yield from cases(
        WORDS, "lm.Vocabulary(x, unk_cutoff=2)", "lm.NgramCounter([util.bigrams(x)]).N()"
    )
    yield from cases(WORDS, "it.lookup(x)", it="lm.Vocabulary(words()[:5000])")
    yield from cases(TOKEN_LISTS, "lm.LanguageModel.train(x, order=3)")
    model = "lm.LanguageModel.train(token_lists()[-2000:], order=3)"
    yield from cases(
        TOKEN_LISTS,
        "it.logprobs(x)",
        "[it.logprob(s) for s in x]",
        it=model,
        kenlm=("[it.score(' '.join(s)) for s in x]", f"kenlm_model(saved({model}, by='to_arpa'))"),
    )
    yield from cases(PLAIN_WORDS.at(1, 20), "[it.complete([w], 3) for w in x]", it=model)
    yield from cases(
        TOKEN_LISTS, "lm.LanguageModel.load(it)", it="saved(lm.LanguageModel.train(x))"
    )
    yield from cases(
        TOKEN_LISTS,
        "lm.LanguageModel.from_arpa(it)",
        it="saved(lm.LanguageModel.train(x), by='to_arpa')",
        kenlm=("kenlm_model(it)", "saved(lm.LanguageModel.train(x), by='to_arpa')"),
    )
    yield from cases(
        TOKEN_LISTS,
        "[list(lm.preprocessing.pad_both_ends(s, n=3)) for s in x]",
        "[list(lm.preprocessing.padded_everygrams(3, s)) for s in x]",
        "lm.preprocessing.check_sentences(x)",
    )


def classify():
    for train in [
        "NaiveBayesClassifier.train({})",
        "DecisionTreeClassifier.train({})",
        "MaxentClassifier.train({}, trace=0, max_iter=5)",
    ]:
        idle = {"fastnltk": None} if "Maxent" in train else {}  # Its model learns nothing.
        yield from cases(FEATURESETS.at(10, 200), "classify." + train.format("x"), **idle)
        yield from cases(
            FEATURESETS,
            "[it.classify(f) for f, _ in x]",
            it="classify." + train.format("featuresets()[-200:]"),
            **idle,
        )
    yield from cases(
        FEATURESETS,
        "classify.accuracy(it, x)",
        "it.classify_many([f for f, _ in x])",
        "[it.prob_classify(f).max() for f, _ in x]",
        it="classify.NaiveBayesClassifier.train(featuresets()[-5000:])",
    )
    yield from cases(
        FEATURESETS,
        "classify.log_likelihood(it, x)",
        it="classify.NaiveBayesClassifier.train(featuresets()[-5000:])",
    )
    yield from cases(
        FEATURESETS,
        "classify.SklearnClassifier(sklearn.naive_bayes.BernoulliNB()).train(x)",
        target=WRAPS,
    )
    yield from cases(WORDS, "list(classify.apply_features(lambda w: {'last': w[-1]}, x, False))")
    theirs = (
        "sklearn.pipeline.make_pipeline(sklearn.feature_extraction.text.TfidfVectorizer("
        "ngram_range=(1, 2)), sklearn.svm.LinearSVC()).fit(*zip(*{}))"
    )
    yield from cases(LABELLED, "classify.TextClassifier.train(x)", sklearn=theirs.format("x"))
    yield from cases(
        TEXTS.at(1, 100),
        "it.classify_many(x)",
        it="classify.TextClassifier.train(labelled()[-500:])",
        sklearn=("it.predict(x)", theirs.format("labelled()[-500:]")),
    )
    yield from cases(
        SENTENCES.at(1, 20),
        "[classify.identify_language(s) for s in x]",
        pycld2="[pycld2.detect(s)[2][0][1] for s in x]",
        py3langid="[py3langid.classify(s)[0] for s in x]",
    )
    yield from cases(
        TEXT.at(2, 20).paired(), "classify.LanguageIdentifier.train(dict(zip('ab', x)))"
    )
    tfidf = "sklearn.feature_extraction.text.TfidfVectorizer().fit_transform(x)"
    yield from cases(
        PARAGRAPHS.at(4, 30),
        "classify.cluster_documents(x, 3).labels",
        sklearn=f"sklearn.cluster.KMeans(3).fit({tfidf}).labels_",
    )


def vectors():
    text = "sklearn.feature_extraction.text"
    yield from cases(
        PARAGRAPHS,
        "vectors.$Vectorizer().fit_transform(x).shape",
        each="Count Tfidf",
        sklearn=f"{text}.$Vectorizer().fit_transform(x).shape",
    )
    yield from cases(
        SENTENCES,
        "it.transform(x).shape",
        it="vectors.TfidfVectorizer().fit(paragraphs()[:300])",
        sklearn=("it.transform(x).shape", f"{text}.TfidfVectorizer().fit(paragraphs()[:300])"),
    )
    yield from cases(
        PARAGRAPHS.at(6, 50),
        "vectors.LSA.train(x, dimensions=5)",
        sklearn=f"sklearn.decomposition.TruncatedSVD(5).fit({text}.TfidfVectorizer().fit_transform(x))",
    )
    yield from cases(
        PARAGRAPHS.at(3, 10),
        "vectors.LDA.train(x, topics=3)",
        sklearn=f"sklearn.decomposition.LatentDirichletAllocation(3).fit({text}.CountVectorizer(stop_words='english').fit_transform(x))",
    )
    yield from cases(TOKEN_LISTS, "vectors.Cooccurrences(x).ppmi()")
    yield from cases(WORDS.at(5, 200), "vectors.cbow_examples(x)", "vectors.skipgram_pairs(x)")
    yield from cases(WORDS.at(5, 100), "vectors.one_hot(x)", needs=100)
    yield from cases(
        TOKEN_LISTS.at(2, 50),
        "vectors.WordVectors.train(x, dimensions=50, min_count=1, epochs=3, threads=1)",
        gensim="gensim.models.Word2Vec(x, vector_size=50, min_count=1, epochs=3, workers=1, sg=1)",
    )
    table = drawn(
        "words", lambda r, n: ([f"w{i}" for i in range(n)], r.random((n, 100), "float32")), 10, 2000
    )
    keyed = "fitted(gensim.models.KeyedVectors(100), *x, by='add_vectors')"
    for ours, theirs in [
        ("most_similar('w1', topn=5)",) * 2,
        ("similarity('w1', 'w2')",) * 2,
        ("analogy('w1', 'w2', 'w3', 5)", "most_similar(['w2', 'w3'], ['w1'], topn=5)"),
    ]:
        yield from cases(
            table, f"it.{ours}", it="vectors.WordVectors(*x)", gensim=(f"it.{theirs}", keyed)
        )
    file = "saved(vectors.WordVectors(*x), '.vec', by='write')"
    yield from cases(
        table.at(10, 200),
        "vectors.WordVectors.read(it)",
        it=file,
        gensim=("gensim.models.KeyedVectors.load_word2vec_format(it)", file),
    )
    yield from cases(
        drawn("dimensions", lambda r, n: r.random((2, n)), 3, 300),
        "vectors.cosine(*x)",
        scipy="1 - scipy.spatial.distance.cosine(*x)",
    )
    counts = drawn("rows", lambda r, n: r.poisson(0.1, (n, 200)).astype(float), 10, 200)
    yield from cases(
        counts, "vectors.SparseMatrix.of(x).shape", scipy="scipy.sparse.csr_array(x).shape"
    )
    yield from cases(counts, "vectors.ppmi(it)", it="vectors.SparseMatrix.of(x)")
    yield from cases(
        counts,
        "vectors.truncated_svd(it, 5)",
        it="vectors.SparseMatrix.of(x)",
        sklearn=("sklearn.utils.extmath.randomized_svd(it, 5)", "scipy.sparse.csr_array(x)"),
    )


def decode():
    scores = drawn("words", lambda r, n: (r.random((n, 40)), r.random((41, 41))), 3, 100)
    yield from cases(
        scores,
        "decode.viterbi(*x)",
        "decode.Chain(x[1]).best_paths(x[0], 5)",
        "decode.Chain(x[1]).forward_backward(x[0])",
    )
    arcs = drawn("words", lambda r, n: r.random((n, n)), 3, 20)
    yield from cases(arcs, "decode.spanning_tree(x)", needs=100)
    yield from cases(arcs, "decode.projective_tree(x)", needs=1000)
    yield from cases(arcs, "decode.nested_spans(x - 0.5)", needs=1000)
    edges = drawn(
        "nodes", lambda r, n: [(i, j, r.random()) for i in range(n) for j in (i + 1, i + 2)], 3, 200
    )
    yield from cases(edges, "decode.lattice_path(x)")
