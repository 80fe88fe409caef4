import json
import xml.etree.ElementTree as ET

import pytest

import syntagma as sg
from syntagma.core.errors import FormatError

ROW = "{}\tword\t_\tX\t_\t_\t{}\tdep\t_\t_\n"


def values(doc):
    return [
        (t.text, t.lemma, t.upos, t.xpos, t.feats, t.head and t.head.index, t.deprel, t.entity)
        for t in doc
    ]


def test_conllu_is_written_back_as_it_was_read(treebank_path):
    conllu = treebank_path.read_text("utf-8")
    conllu = conllu.replace("6\t.\t", "5.1\tva\t_\t_\t_\t_\t_\t_\t2:conj\tNote=1\n6\t.\t", 1)
    assert sg.Doc.from_conllu(conllu).to_conllu() == conllu


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "\n\n" + text.replace("\n\n", "\n \n\n"),
        lambda text: text.replace("\n", "\t\n"),
        str.rstrip,
    ],
)
def test_untidy_conllu_reads_alike(treebank_path, retyped):
    conllu = treebank_path.read_text("utf-8")
    assert sg.Doc.from_conllu(retyped(conllu)).to_conllu() == conllu


def test_text_from_space_after(treebank_path):
    doc = sg.read_conllu(treebank_path)
    assert doc.text.startswith("Il parle du café. Anne va au marché.\n\nL'eau du lac")
    bare = [line for line in doc.to_conllu().split("\n") if not line.startswith("# text")]
    assert sg.Doc.from_conllu("\n".join(bare)).text == doc.text


@pytest.mark.parametrize(
    ("conllu", "message"),
    [
        ("1 word _ X _ _ 0 root _ _", ":1: a CoNLL-U row has 10 fields"),
        (ROW.format(1, 0) + ROW.format(3, 1), ":2: the ID is '3'"),
        (ROW.format(1, 0) + ROW.format(2, 7), ":2: the head '7'"),
        (ROW.format(1, 2) + ROW.format(2, 1), ":1: word 1 of sentence 1 is its own ancestor"),
        ("# sent_id = a-7\n" + ROW.format(1, 5), ":2: the head '5' is not a word of sentence a-7"),
        (ROW.format("1-3", "_") + ROW.format(1, 0) + ROW.format(2, 1), ":1: the range 1-3"),
    ],
)
def test_bad_conllu_names_its_line(conllu, message):
    with pytest.raises(FormatError, match=message):
        sg.Doc.from_conllu(conllu)


def test_analysis_as_conllu(pipeline, story, validate):
    doc = pipeline(story)
    conllu = doc.to_conllu()
    validate(conllu)
    assert "\n3-4\tdidn’t\t" in conllu
    assert "\tNER=B-PERSON\n" in conllu
    assert values(sg.Doc.from_conllu(conllu)) == values(doc)
    assert doc.sentences[1].to_conllu() in conllu


def test_odd_text_is_valid_conllu(pipeline, validate):
    text = "cafe\u0301\0 a\ud800b _ # \u0301x\u2028y\x85z\u00a0w "
    text += "\u200b\u2060 雨停了。我们 dogs' can't've\n\n\u212b"
    validate(pipeline(text).to_conllu())


def test_json_lines_give_back_the_text_and_the_analysis(pipeline, story, treebank_path):
    for doc in (pipeline(f"\n {story}\u2028\ud800"), sg.read_conllu(treebank_path)):
        copy = sg.Doc.from_jsonl(doc.to_jsonl())
        assert (copy.text, values(copy)) == (doc.text, values(doc))
        assert [t.text for t in copy.surface_tokens] == [t.text for t in doc.surface_tokens]
        assert copy.to_jsonl() == doc.to_jsonl()


@pytest.mark.parametrize(
    "change", [{"head": 1}, {"head": 9}, {"end": 99}, {"feats": 3}, {"text": None}]
)
def test_bad_json_lines_name_their_line(change):
    record = json.loads(sg.analyze("Go").to_jsonl())
    record["tokens"][0] |= change
    with pytest.raises(FormatError, match=":2:"):
        sg.Doc.from_jsonl("\n" + json.dumps(record))


@pytest.mark.parametrize("style", ["dependencies", "entities"])
def test_pictures_keep_text_as_text(style):
    row = '1\t<script>&"\x01\t_\t<b>\t_\t_\t0\t<i>\t_\tNER=B-"><u>\n'
    doc = sg.Doc.from_conllu(row)
    for markup in (doc.to_svg(style), doc.to_html(style)):
        root = ET.fromstring(markup)
        assert '<script>&"' in "".join(root.itertext())
        assert not {"script", "b", "i", "u"} & {e.tag.rpartition("}")[2] for e in root.iter()}


def test_arabic_arcs_run_from_the_right():
    doc = sg.Doc.from_conllu(
        ROW.format(1, 0).replace("word", "نام") + ROW.format(2, 1).replace("word", "الولد")
    )
    across = {e.text: float(e.get("x")) for e in ET.fromstring(doc.to_svg()).iterfind(".//{*}text")}
    assert across["نام"] > across["الولد"]


def test_arcs_show_every_word_and_relation(pipeline, story):
    for sentence in pipeline(story).sentences:
        shown = [e.text for e in ET.fromstring(sentence._repr_svg_()).iterfind(".//{*}text")]
        for token in sentence:
            for value in (token.text, token.upos, token.deprel):
                shown.remove(value)
        assert shown == [entity.label for entity in sentence.entities]
