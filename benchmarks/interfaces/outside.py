"""The commands, each timed from its start to its end, and the workbench's endpoints."""

import math

import syntagma as sg
from interfaces.cases import cases
from interfaces.inputs import (
    BITEXT,
    BRACKETED,
    CALLS,
    CHUNKED,
    CONLLU,
    DISTINCT,
    LABELLED,
    NOTHING,
    PARAGRAPHS,
    RULES,
    SENTENCES,
    STORY,
    TEXT,
    database,
    index_of,
    made,
    mirror,
    recording,
    slices,
    synset_names,
    written,
)
from interfaces.processes import command_time, server_time

FILE = PARAGRAPHS.at(1, 40).to("\n\n".join).to(written)
TREEBANK = CONLLU.at(5, 50).to(lambda x: written(x, ".conllu"))
TREES = BRACKETED.at(3, 20).to(lambda x: written("\n".join(x), ".ptb"))
PHRASES = made("prepositional phrases", lambda n: "we made the law" + " of the land" * n, 1, 4)


def _commands(given, *lines, limit=0.5, **options):
    return cases(
        given,
        *(f"shell({line})" for line in lines),
        clock=command_time,
        warm=limit < math.inf,
        limit=limit,
        **options,
    )


def commands():
    yield from _commands(NOTHING, "'syntagma --help'", limit=0.15)
    yield from _commands(NOTHING, "'python -c', 'import syntagma'", limit=0.05)
    yield from _commands(
        NOTHING, "'syntagma data list'", "'syntagma data path brown'", "'syntagma define law'"
    )
    yield from _commands(
        FILE,
        "'syntagma analyze', x",
        "'syntagma stats', x",
        "'syntagma index', x, '-o', new_path()",
        "'syntagma search people', x",
        "'syntagma ask', 'Who pays?', x",
    )
    yield from _commands(FILE, "'syntagma summarize', x", needs=100)
    yield from _commands(FILE, "'syntagma batch --workers 1', x, '-o', new_path()", limit=1)
    yield from _commands(
        made("sentences", index_of, 5, 200), "'syntagma query', x, '[upos=\"NOUN\"]'"
    )
    yield from _commands(TREEBANK, "'syntagma evaluate', x")
    yield from _commands(
        PHRASES, "'syntagma parse --count', it, x", it="written(ATTACHMENTS, '.cfg')", needs=1000
    )
    yield from _commands(RULES, "'syntagma prove', *x[::-1]", needs=100)
    yield from _commands(
        made("rows", database, 3, 1000), "'syntagma ask', 'Which senators are older than 60?', x"
    )
    yield from _commands(SENTENCES.at(1, 20), "'syntagma chat eliza', stdin='\\n'.join(x)")
    yield from _commands(
        CALLS.at(1, 5),
        "'syntagma translate --model', EXAMPLES / 'english-korean.toml',"
        " stdin='They lost the computer. ' * len(x)",
    )
    yield from _commands(
        DISTINCT.at(1, 20), "'syntagma speak --voice espeak', *x, '-o', new_path('.wav')"
    )
    yield from _commands(
        made("seconds", recording, 1, 2),
        "'syntagma transcribe --lang en --threads 1 ', x",
        limit=math.inf,
    )
    yield from _commands(
        made("megabytes", mirror, 1, 2), "'syntagma data get toy --mirror', x, '--dir', new_path()"
    )
    yield from cases(
        made("sentences", index_of, 5, 200),
        "Server('syntagma serve --port 0', '--index', x).stop()",
        limit=1,
        clock=command_time,
    )


def trainers():
    def train(given, names, options="", **more):
        return _commands(
            given,
            f"'syntagma train ${options}', x, '-o', new_path()",
            each=names,
            **{"limit": 1, **more},
        )

    yield from train(TREEBANK, "tagger")
    yield from train(TREEBANK, "dependency", " --epochs 2")
    yield from train(
        CHUNKED.to(lambda x: written("\n\n".join(map(sg.tree2conllstr, x)), ".conll")), "chunker"
    )
    yield from train(
        LABELLED.to(
            lambda x: written(
                "text\tlabel\n" + "\n".join(map("\t".join, x)).replace('"', ""), ".tsv"
            )
        ),
        "classifier",
    )
    yield from train(FILE, "lm")
    yield from train(FILE.at(3, 10), "vectors", " --min-count 1 --threads 1")
    yield from train(FILE.at(3, 10), "topics", " --topics 3 --lines")
    yield from train(TREES, "pcfg dop")
    yield from train(
        BITEXT.at(2, 20).to(
            lambda x: written("\n".join(f"{' '.join(a)}\t{' '.join(b)}" for a, b, _ in x), ".tsv")
        ),
        "translator",
    )
    yield from train(TREEBANK.at(3, 5), "pipeline", " --epochs 1", limit=math.inf)
    yield from train(TREES.at(3, 5), "constituents", " --epochs 1", limit=math.inf)


def _requests(given, *lines, it="serve()", **options):
    return cases(given, *(f"api({line})" for line in lines), it=it, clock=server_time, **options)


def endpoints():
    some = TEXT.at(1, 20)
    yield from _requests(
        some,
        "'/api/analyze', text=x",
        "'/api/analyze/view', text=x",
        "'/api/analyze/export', text=x, format='conllu'",
    )
    yield from _requests(TEXT, "'/api/read?name=a.txt', x.encode()")
    yield from _requests(
        DISTINCT,
        "'/api/grammar/check', grammar='\\n'.join(f'S -> {w!r} S | {w!r}' for w in x)",
        "'/api/transducer', rules='|'.join(f'{{{w}}}' for w in x), text=x[0]",
    )
    yield from _requests(
        PHRASES,
        "'/api/grammar/parse', grammar=ATTACHMENTS, sentence=x",
        "'/api/grammar/steps', grammar=ATTACHMENTS, sentence=x, algorithm='earley'",
        needs=1000,
    )
    yield from _requests(slices("synsets", synset_names, 1, 1), "'/api/wordnet/graph', synsets=x")
    yield from _requests(
        RULES,
        "'/api/logic/formula', formula=' & '.join(x)",
        "'/api/logic/prove', goal=x[-1], assumptions=x[:-1]",
        needs=100,
    )
    yield from _requests(STORY.at(1, 5), "'/api/story', text=x, questions=['Who met a judge?']")
    timing = {"it": "serve()", "clock": server_time}
    yield from cases(
        slices("synsets", synset_names, 1, 2),
        "[api('/api/wordnet', word=name[:-5]) for name in x]",
        **timing,
    )
    yield from cases(
        NOTHING,
        "api('$')",
        each="/ /health /openapi.json /api/info /api/corpus",
        **timing,
    )
    indexed = made("sentences", index_of, 5, 200)
    yield from _requests(
        indexed,
        "'/api/corpus/$', query='[upos=\"NOUN\"]'",
        each="concordance frequencies collocates sketch dispersion",
        it="serve(x)",
    )
