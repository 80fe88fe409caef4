import numpy as np
import pytest

import syntagma as sg
from syntagma.core.errors import ArgumentError

torch = pytest.importorskip("torch", reason="needs the train extra")
pytest.importorskip("onnx", reason="needs the train extra")

SMALL = {"encoder_width": 60, "embedding_width": 32, "hashed_rows": 500, "dropout": 0.1}


@pytest.fixture(scope="module")
def gold(treebank_path):
    return sg.Doc.from_conllu(treebank_path.read_text("utf-8") * 10)


def test_a_small_treebank_is_learned(gold, tmp_path):
    sg.Pipeline.train(gold, epochs=40, **SMALL).save(tmp_path / "fr.model")
    pipeline = sg.Pipeline.load(tmp_path / "fr.model")
    assert pipeline.lang == "fr"
    scores = pipeline.evaluate(gold)
    assert {name: score.f1 for name, score in scores.items()} == dict.fromkeys(scores, 1.0)
    assert {"Words", "UFeats", "Lemmas", "LAS", "Entities"} < set(scores)
    doc = pipeline("Du lac.")
    assert [(t.text, t.start, t.end) for t in doc[:2]] == [("De", 0, 2), ("le", 0, 2)]
    assert "\n1-2\tDu\t" in doc.to_conllu()


def test_a_stopped_run_goes_on_to_the_same_model(gold, tmp_path):
    def stop_after_two(report):
        if report.epoch == 2:
            raise KeyboardInterrupt

    settings = {"epochs": 4, "checkpoint": tmp_path / "checkpoint", **SMALL}
    with pytest.raises(KeyboardInterrupt):
        sg.Pipeline.train(gold, report=stop_after_two, **settings)
    reports = []
    sg.Pipeline.train(gold, report=reports.append, **settings).save(tmp_path / "resumed")
    sg.Pipeline.train(gold, epochs=4, **SMALL).save(tmp_path / "straight")
    assert [report.epoch for report in reports] == [3, 4]
    assert (tmp_path / "resumed").read_bytes() == (tmp_path / "straight").read_bytes()


def test_a_treebank_of_tags_alone_gives_a_tagger(gold):
    rows = [line.split("\t") for line in gold.to_conllu().split("\n")]
    bare = "\n".join("\t".join([*r[:2], "_", r[3], *"______"] if r[1:] else r) for r in rows)
    pipeline = sg.Pipeline.train(sg.Doc.from_conllu(bare), epochs=20, **SMALL)
    assert pipeline.layers == ("tokens", "sentences", "tags")
    doc = pipeline("Il parle du café. Anne va au marché.")
    assert [len(sentence) for sentence in doc.sentences] == [6, 6]
    assert [token.upos for token in doc[:3]] == ["PRON", "VERB", "ADP"]


def test_wrong_data_and_settings(gold):
    with pytest.raises(ArgumentError, match="no UPOS"):
        sg.Pipeline.train(sg.Doc.from_conllu(""))
    with pytest.raises(ArgumentError, match="epochs"):
        sg.Pipeline.train(gold, epochs=0)


def test_the_exported_network_scores_as_pytorch_does(gold):
    from syntagma.morphology.lemmas import Dictionary
    from syntagma.neural._kernels.embedding import feature_rows
    from syntagma.neural.model import Model
    from syntagma.neural.runtime import QuantisedScorer
    from syntagma.neural.training import examples, export, inventory, network, settings

    corpora, sizes = [settings.Corpus(gold.columns)], settings.Settings(encoder_layers=3, **SMALL)
    about = inventory.describe(corpora, "fr", ["le"], Dictionary()).description
    torch.manual_seed(0)
    embeddings = network.Embeddings(np.ones(2, np.float32), np.ones((2, 3), np.float32), sizes)
    reference = network.Network(embeddings, about, sizes)
    arrays = export.export(reference)
    passages = np.array([[12, 20], [0, 6]])
    forms = []

    def rows_of(distinct):
        forms.extend(distinct)
        return feature_rows(distinct, {"le": 1}, sizes.hashed_rows, about.word_parts)

    batch = examples.Examples(corpora, about, rows_of).batch(passages)
    expected = reference.outputs(reference.encode(batch))[0].detach().numpy()
    words = np.concatenate([np.arange(*passage) for passage in passages])
    codes = gold.columns.words.forms.codes[words]
    marks = np.concatenate([batch.marks[:8, 0], batch.marks[:6, 1]]).astype(np.uint8)
    score = QuantisedScorer(Model(about, arrays))(forms, codes, marks)
    found = score(np.array([[0, 8], [8, 14]], np.int32), False)
    expected = np.concatenate([expected[:8, 0], expected[:6, 1]])
    assert np.abs(found[0] - expected).max() < 0.1 * np.abs(expected).max()


def test_the_command(syntagma, treebank_path, tmp_path):
    model = tmp_path / "fr.model"
    files = ("--train", treebank_path, "--dev", treebank_path)
    done = syntagma("train", "pipeline", *files, "--epochs", 2, "-o", model)
    assert (done.returncode, done.stdout) == (0, "")
    assert "epoch 2/2" in done.stderr
    assert list(tmp_path.iterdir()) == [model]
    assert (
        "3-4\tdu"
        in syntagma("analyze", "--model", model, "--format", "conllu", stdin=b"Il va du lac").stdout
    )


def test_a_run_stopped_while_finishing_goes_on_to_the_same_model(gold, tmp_path):
    from syntagma.neural.training.settings import Corpus, Settings
    from syntagma.neural.training.trainer import train

    def run(name, **options):
        corpora = [Corpus(gold.columns)]
        finishing = corpora, Settings(epochs=2, learning_rate=1e-3, **SMALL)
        settings = Settings(epochs=1, **SMALL)
        train(corpora, language="fr", settings=settings, finishing=finishing, **options).save(name)
        return name.read_bytes()

    def stop_in_the_second_stage(report):
        if report.epochs == 2:
            raise KeyboardInterrupt

    checkpoint, reports = tmp_path / "checkpoint", []
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "stopped", checkpoint=checkpoint, report=stop_in_the_second_stage)
    resumed = run(tmp_path / "resumed", checkpoint=checkpoint, report=reports.append)
    assert [(report.epoch, report.epochs) for report in reports] == [(2, 2)]
    assert resumed == run(tmp_path / "straight")
