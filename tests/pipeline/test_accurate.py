import pickle

import pytest

import syntagma as sg
from syntagma.core.errors import MissingResourceError, ModelError
from syntagma.neural.annotator import Annotator, shipped_annotator

TEXT = "Asha Verma left Tata Motors in 2007. She gave Ravi a book in Pune, and he read it."
LAYERS = ["default", "constituents", "roles", "coref"]


@pytest.fixture(scope="module")
def accurate():
    return sg.Pipeline.load("en-accurate", layers=LAYERS)


def test_it_has_every_layer_of_the_default_model(accurate):
    assert accurate.lang == "en"
    assert accurate(TEXT).to_conllu() == sg.analyze(TEXT, layers=LAYERS).to_conllu()


@pytest.mark.parametrize("layers", [["entities"], ["tags", "entities"]])
def test_its_entities_are_its_partners(layers):
    model = shipped_annotator("en-accurate").model
    sentences = [f"{name} met {name}son .".split() for name in "Acme Kent Wipro Zorn Ely".split()]
    sentences += [[a + b, "left"] for a in ("Bel", "Tor", "Ami") for b in ("ton", "co", "ra", "x")]
    paired, partner, alone = (
        Annotator(each).annotate_tokens(sentences, layers)
        for each in (model, model.partner, model._replace(partner=None))
    )
    assert paired.strings("entity") == partner.strings("entity") != alone.strings("entity")


def test_a_saved_or_pickled_copy_holds_both_networks(accurate, tmp_path):
    accurate.save(tmp_path / "both.model")
    saved = sg.Pipeline.load(tmp_path / "both.model", layers=LAYERS)
    for copy in (saved, pickle.loads(pickle.dumps(accurate))):
        assert copy._annotator.model.partner
        assert copy(TEXT).to_conllu() == accurate(TEXT).to_conllu()


def test_a_partner_with_other_labels_is_refused(tmp_path):
    shipped_annotator("en").model._replace(partner=shipped_annotator("id").model).save(
        tmp_path / "odd.model"
    )
    with pytest.raises(ModelError, match="damaged"):
        sg.Pipeline.load(tmp_path / "odd.model")


def test_a_mistyped_name_does_not_load_the_default_model():
    assert sg.data.shipped_model("en-GB") == sg.data.shipped_model("en")
    assert "en-accurate" not in sg.data.shipped_languages()
    with pytest.raises(MissingResourceError, match="en-accurate"):
        sg.Pipeline.load("en-acurate")


@pytest.mark.parametrize("option", ["--model", "--lang"])
def test_the_command(syntagma, option):
    done = syntagma("analyze", option, "en-accurate", "--format", "conllu", stdin=TEXT.encode())
    assert (done.returncode, done.stdout.count("NER=B-PERSON")) == (0, 2)
