import pytest

from syntagma.core.errors import FormatError
from syntagma.corpus import read_chunked, read_labelled, read_tagged

TAGGED = [[("#", "SYM"), ("1/2", "CD"), (",", ",")], [("Cafés", "NNS"), ("word", "VB")]]
PAIRS = [('A "fine" film, truly', "pos"), ("Dull", "neg"), ("So very dull; awful", "neg")]


@pytest.fixture
def saved(tmp_path):
    def save(name, text, encoding="utf-8"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "My corpus\n#/SYM 1/2/CD ,/,\n\n\tCafés/NNS word/VB\n"),
        ("a.txt", "#_SYM 1/2_CD ,_,\r\nCafés_NNS word_VB"),
        ("a.conll", "-DOCSTART- O\n\n# SYM\n1/2 CD\n, ,\n\n\n# id = 2\nCafés  NNS\nword VB\n"),
        (
            "a.tsv",
            "# A comment\n1\t#\tSYM\n2\t1/2\tCD\n3\t,\t,\t\n\t\t\n1\tCafés\tNNS\n2\tword\tVB",
        ),
        ("a.tsv", "My corpus\nWord\tTag\n#\tSYM\n1/2\tCD\n,\t,\n\nCafés\tNNS\nword\tVB\n"),
        ("a.CSV", 'Sentence #,Word,POS\ns1,#,SYM\n,1/2,CD\n,",",","\n,,\ns2,Cafés,NNS\n,word,VB\n'),
        ("a.csv", "id;Tag;Word\n7;SYM;#\n8;CD;1/2\n9;,;,\n;;\n4;NNS;Cafés\n5;VB;word\n"),
        ("a.csv", "token;pos\n#;SYM\n1/2;CD\n,;,\n;\nCafés;NNS\nword;VB\n"),
    ],
)
def test_tagged_files_as_people_keep_them(saved, name, text, encoding):
    assert read_tagged(saved(name, text, encoding)) == TAGGED


def test_a_word_like_a_heading_is_data(saved):
    assert read_tagged(saved("a.txt", "the DT\nword POS\n")) == [[("the", "DT"), ("word", "POS")]]


def test_conllu_gives_any_column(treebank_path):
    (first, *_), (lemmas, *_) = read_tagged(treebank_path), read_tagged(treebank_path, tag="Lemma")
    assert [word for word, _ in first] == [word for word, _ in lemmas]
    assert "PUNCT" in dict(first).values()
    with pytest.raises(FormatError, match="Did you mean upos"):
        read_tagged(treebank_path, tag="pos")


def test_chunked_files(saved):
    path = saved("a.txt", "EU NNP B-NP S-ORG\nrejects VBZ B-VP O\n")
    with pytest.raises(FormatError, match=r"several columns .* 3 or 4"):
        read_chunked(path)
    assert read_chunked(path, tag="4") == [[("EU", "NNP", "B-ORG"), ("rejects", "VBZ", "O")]]
    path = saved("b.iob2", "# text = in Rome\n1\tin\tO\t-\n2\tRome\tB-LOC\t-\n")
    assert read_chunked(path) == [[("in", None, "O"), ("Rome", None, "B-LOC")]]


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_tagged, "\n\n", "no tagged words"),
        (read_tagged, "a DT\nbig\ndog NN\n", "a.txt:2: this line has 1 column,"),
        (read_tagged, "a/DT dog/NN\na/DT big dog/NN\n", "a.txt:2: 'big' is not written"),
        (read_chunked, "a B-NP\ndog NP\n", "but has 'NP'"),
        (read_labelled, "pos\tfine\njust words\n", "a.txt:2: this line has no label"),
        (read_labelled, "", "no texts"),
    ],
)
def test_faults_name_their_line(saved, read, text, message):
    with pytest.raises(FormatError, match=message):
        read(saved("a.txt", text))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", 'pos\tA "fine" film, truly\nneg\tDull\n\nNEG \tSo very dull; awful\n'),
        ("a.tsv", 'Reviews\n\npos\tA "fine" film, truly\nneg\tDull\nneg\tSo very dull; awful\n'),
        ("a.txt", '__label__pos A "fine" film, truly\n__label__neg Dull\nneg\tSo very dull; awful'),
        (
            "a.csv",
            'My reviews\nid,Review,Sentiment\n1,"A ""fine"" film, truly",pos\n,,\n'
            "2,Dull,neg\n3,So very dull; awful,neg\n",
        ),
        (
            "a.csv",
            'n;text;verdict\n1;"A ""fine"" film, truly";pos\n2;Dull;neg\n'
            '3;"So very dull; awful";neg',
        ),
        (
            "a.jsonl",
            '{"text": "A \\"fine\\" film, truly", "label": "pos"}\n'
            '{"text": "Dull", "label": "neg"}\n'
            '{"label": "neg", "text": "So very dull; awful"}',
        ),
    ],
)
def test_labelled_files_as_people_keep_them(saved, name, text):
    assert read_labelled(saved(name, text, "utf-16")) == PAIRS


def test_a_heading_of_any_name_is_no_class(saved):
    rows = "".join(f"{kind},see you at {n}\n" for n in range(9) for kind in ("ham", "spam"))
    assert read_labelled(saved("a.csv", "v1,v2\n" + rows)) == read_labelled(saved("b.csv", rows))


def test_a_folder_for_each_class(saved):
    for number, (text, label) in enumerate(PAIRS):
        saved(f"{label}/{number}.txt", text)
    assert sorted(read_labelled(saved("README", "About these").parent)) == sorted(PAIRS)


def test_unclear_tables(saved):
    path = saved("a.csv", "text,stars,shop\nfine,5,a\nbad,1,a\nmeh,,b\nok,5,b\n")
    with pytest.raises(FormatError, match=r"--label.*stars, shop"):
        read_labelled(path)
    with pytest.raises(FormatError, match=r"a\.csv:4: this row has no label"):
        read_labelled(path, label="Stars")
    assert read_labelled(path, label="shop")[2] == ("meh", "b")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "We/PRP\nran/VBD\n\nHe/PRP\nsat/VBD\n"),
        ("a.txt", "We|PRP|B-NP ran|VBD|O\nHe|PRP|B-NP sat|VBD|O\n"),
        ("a.txt", "My tagged corpus\n\nWe\tPRP\nran\tVBD\n\nHe\tPRP\nsat\tVBD\n"),
        ("a.txt", "# sentence 1\nWe PRP\nran VBD\n\n# sentence 2\nHe PRP\nsat VBD\n"),
        ("a.txt", "We we PRP\nran ran VBD\n\nHe he PRP\nsat sit VBD\n"),
        ("a.csv", "1,We,PRP\n1,ran,VBD\n2,He,PRP\n2,sat,VBD\n"),
        ("a.csv", "1,We,PRP\n2,ran,VBD\n\n3,He,PRP\n4,sat,VBD\n"),
    ],
)
def test_layouts_without_headings(saved, name, text):
    expected = [[("We", "PRP"), ("ran", "VBD")], [("He", "PRP"), ("sat", "VBD")]]
    assert read_tagged(saved(name, text)) == expected


def test_odd_tokens_and_tags(saved):
    assert read_tagged(saved("a.txt", "10\xa0000/CD men/NNS"))[0][0] == ("10\xa0000", "CD")
    [rows] = read_chunked(saved("a.txt", "Ann\tu-PER\n \tO\nNew\tb-LOC\nYork\tl-LOC\n"))
    assert [row[2] for row in rows] == ["B-PER", "B-LOC", "I-LOC"]


def test_the_whole_file_shows_where_its_labels_are(saved):
    pairs = [("good", "1"), ("bad", "0"), ("this is a very fine one", "1")]
    lines = "good\t1\nbad\t0\nthis is a very fine one\t1"
    for text in lines, f"text\tlabel\n{lines}", f"{lines}.0":
        assert read_labelled(saved("a.txt", text)) == pairs
    with pytest.raises(FormatError, match="several labels"):
        read_labelled(saved("a.txt", "__label__a __label__b text"))
    with pytest.raises(FormatError, match="more columns"):
        read_labelled(saved("a.txt", "1\tpos\tgood\n2\tneg\tbad"))


def test_the_spellings_of_a_label_are_one_class(saved):
    labels = ["né", "né", "ne\u0301", "NÉ.", "\uff4eé", "1", "1.0", "1.5", ".", "ne"]
    rows = "".join(f"{label}\tthe text of row {n}\n" for n, label in enumerate(labels))
    found = [label for _, label in read_labelled(saved("a.txt", rows, "utf-8"))]
    assert found == ["né"] * 5 + ["1", "1", "1.5", ".", "ne"]


def test_a_table_without_its_words_or_texts_is_refused(tmp_path):
    (tmp_path / "tags.csv").write_text("sentence,tag\n1,DET\n1,NOUN\n", "utf-8")
    with pytest.raises(FormatError, match="no column of words"):
        read_tagged(tmp_path / "tags.csv")
    (tmp_path / "labels.csv").write_text("id,label\n1,spam\n2,ham\n3,spam\n4,ham\n", "utf-8")
    with pytest.raises(FormatError, match="which column"):
        read_labelled(tmp_path / "labels.csv")
