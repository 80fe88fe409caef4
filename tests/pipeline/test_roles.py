import pickle
from itertools import pairwise

import pytest

import syntagma as sg
from syntagma.core.errors import FormatError, MissingLayerError, ModelError
from syntagma.doc import formats
from syntagma.neural.annotator import Annotator, shipped_annotator
from syntagma.neural.coref import CorefHead
from syntagma.neural.heads import shipped_file
from syntagma.neural.roles import RolesHead

PROPBANK = """\
f 0 0 Ann NNP (TOP(S(NP*) - - (ARG0*) *
f 0 1 ate VBD (VP* eat eat.01 (V*) *
f 0 2 baked VBN (NP* bake bake.01 (ARG1* (V*)
f 0 3 beans NNS *)))) - - *) (ARG1*)
"""


@pytest.fixture(scope="module")
def both():
    return sg.Pipeline.load("en", layers=["default", "roles", "coref"])


def summary(doc):
    chains = [(chain.id, [mention.text for mention in chain]) for chain in doc.chains]
    return [(p.roleset, [(x.text, x.label, x.role) for x in p]) for p in doc.predicates], chains


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Sam broke the window with a hammer.", "Agent Sam Patient window Instrument hammer"),
        ("Sam broke the window with the crack.", "Agent Sam Patient window"),
        ("The hammer broke the window.", "Instrument hammer Patient window"),
        ("The window broke.", "Patient window"),
        ("John gave Mary a book.", "Agent John Recipient Mary Patient book"),
        ("John gave a book to Mary.", "Agent John Patient book Recipient Mary"),
        ("Lisa cut the bread with a knife.", "Agent Lisa Patient bread Instrument knife"),
        ("The storm destroyed the house.", "Cause storm Patient house"),
        ("Ann saw a fox yesterday.", "Experiencer Ann Stimulus fox Time yesterday"),
        ("We ate soup in the garden.", "Agent We Patient soup Location garden"),
    ],
)
def test_thematic_roles(both, text, roles):
    (predicate,) = both(text).sentences[0].predicates
    assert " ".join(f"{x.role} {x.root}" for x in predicate.arguments) == roles


def test_lemmas_are_those_of_the_rolesets(both):
    doc = both("The window broke. She gave up. They discussed the destruction of Troy.")
    assert [x.lemma for x in doc.predicates] == "break give_up discuss destroy".split()


def test_a_predicate_indexes_by_either_name(both):
    doc = both("The window was broken by a boy.")
    broken = doc[3].predicate
    assert (broken.lemma, broken.token, doc[0].predicate) == ("break", doc[3], None)
    assert broken["agent"] == broken["ARG0"] == broken.arguments[1]
    assert ("Patient" in broken, "Time" in broken, broken.get("Time")) == (True, False, None)
    with pytest.raises(KeyError, match=r"^break\.\d+ has no Time here. It has Patient \(ARG1\)"):
        broken["Time"]


def test_arguments_never_overlap_or_repeat(both, story):
    predicates = both(story).predicates
    assert len(predicates) > 10
    for predicate in predicates:
        words = [token.index for x in predicate for token in x]
        assert all(a < b for a, b in pairwise(words))
        assert predicate.token.index not in words
        cores = [x.label for x in predicate if len(x.label) == 4]
        assert len(cores) == len({*cores})


def test_the_other_layers_are_unchanged(both, pipeline, story):
    added = both(story).to_dataframe().drop(columns=["roleset", "arguments", "coref"])
    assert added.equals(pipeline(story).to_dataframe())
    for name, layer in [("predicates", "roles"), ("chains", "coref")]:
        with pytest.raises(MissingLayerError, match=f"'{layer}' among the layers"):
            getattr(pipeline(story), name)


def test_results_do_not_depend_on_batches_or_threads(both, story):
    texts = [*story.split("\n\n"), "", "he saw his dog and " * 120, story] * 4
    two = pickle.loads(pickle.dumps(sg.Pipeline.load("en", layers="roles,coref", threads=2)))
    assert [*map(summary, two.pipe(texts))] == [summary(both(text)) for text in texts]
    assert summary(two(story * 20)) == summary(both(story * 20))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "...",
        "Ann and her <b>dog</b> met Bob's aunt. They gave her a|b, and she thanked them.",
        "他 😀 ate\n\n- -",
        "he saw his dog and " * 150,
    ],
)
def test_every_format_keeps_both_layers(both, text):
    doc = both(text)
    copies = sg.Doc.from_conllu(doc.to_conllu()), sg.Doc.from_jsonl(doc.to_jsonl())
    assert [*map(summary, [*copies, pickle.loads(pickle.dumps(doc))])] == [summary(doc)] * 3
    assert "<b>" not in "".join(formats.html([doc])) + doc._repr_html_()


def test_arguments_outside_their_sentence_are_refused():
    doc = sg.Doc.from_conllu("1\tGo\t_\t_\t_\t_\t_\t_\t_\tRoleset=go.02|Arguments=1-2:ARG0:Agent")
    with pytest.raises(FormatError, match="do not fit 'Go'"):
        summary(doc)


def test_another_encoder_is_refused():
    model = shipped_annotator("id").model
    with pytest.raises(ModelError, match="trained for another model's encoder"):
        RolesHead.load(shipped_file("roles"), Annotator(model))


@pytest.mark.parametrize("kind", [RolesHead, CorefHead])
def test_a_damaged_head_is_refused(kind):
    annotator = shipped_annotator("en")
    _, (_, about, arrays) = kind.load(shipped_file(kind.LAYER), annotator).__reduce__()
    for name, array in arrays.items():
        with pytest.raises(ValueError, match=r"do not fit|cannot be read|size 1"):
            kind(annotator, about, {**arrays, name: array[:-1]})


def test_the_commands(syntagma, tmp_path):
    shown = syntagma("analyze", "--layers", "roles,coref", stdin=b"Ann fed her cat.").stdout
    assert "feed.01(Agent='Ann', " in shown
    assert shown.count("(1)") == 2
    (path := tmp_path / "gold.conll").write_text(PROPBANK)
    assert "Arguments, given predicates" in syntagma("evaluate", path).stdout


def test_reading_and_scoring_propbank(tmp_path):
    from syntagma.pipeline.meaning_scores import score_roles

    def read(text):
        (tmp_path / "file").write_text(text)
        return sg.corpus.read_roles(tmp_path / "file")

    gold = read(PROPBANK)
    assert [*map(str, gold.predicates)] == [
        "eat.01(ARG0='Ann', ARG1='baked beans')",
        "bake.01(ARG1='beans')",
    ]
    split = read(PROPBANK.replace("(ARG1* ", "(ARG1*) ").replace("- *) ", "- (C-ARG1*) "))
    scores = score_roles(gold.columns, split.columns, gold.columns)
    assert scores["Arguments, given predicates"] == (2, 3, 3)
    with pytest.raises(FormatError, match=r"file:4: .* lacks a column"):
        read(PROPBANK.replace(" (ARG1*)\n", "\n"))


def test_score_on_ewt(pipeline, data_folder):
    gold = sg.corpus.read_roles(data_folder / "srl/propbank_ewt-dev.conll.xz")
    assert pipeline.evaluate_roles(gold)["Arguments, given predicates"].f1 > 0.75


def test_both_heads_can_be_trained(both, story):
    pytest.importorskip("torch")
    from syntagma.neural.heads import entry, lookup_table
    from syntagma.neural.training import coref, roles

    text, annotator = both(story).columns, shipped_annotator("en")
    lexicon = lookup_table({"dog": entry("animal", "it")})
    for train in (
        lambda **x: roles.train(annotator, text, lexicon, {}, **x),
        lambda **x: coref.train(annotator, [text], lexicon, **x),
    ):
        lines = []
        train(epochs=8, report=lines.append)
        assert float(lines[-1].split()[-1]) < 0.7 * float(lines[0].split()[-1])
