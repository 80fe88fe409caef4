import pytest

import syntagma as sg
from syntagma.core.errors import FormatError
from syntagma.doc import formats


@pytest.fixture(scope="module")
def linker():
    return sg.Pipeline.load("en", layers="coref")


def written(doc):
    return "; ".join(", ".join(mention.text for mention in chain) for chain in doc.chains)


@pytest.mark.parametrize(
    ("text", "chains"),
    [
        ("John met Mary. She smiled at him.", "John, him; Mary, She"),
        ("Priya wrote to Oliver. He answered her.", "Priya, her; Oliver, He"),
        ("Tom bought a guitar. He plays it daily.", "Tom, He; a guitar, it"),
        ("A dog chased a cat. The dog was fast.", "A dog, The dog"),
        ("Peter said that Bill admires himself.", "Bill, himself"),
        ("Peter said that Bill admires him.", "Peter, him"),
        ("Anna and Paul came in. They were cold.", "Anna and Paul, They"),
        ("The queen fed the horses. They thanked her.", "The queen, her; the horses, They"),
        ("Mr. Lee met Mrs. Lee. She laughed.", "Mrs. Lee, She"),
        ("Asha Verma joined Google. Verma likes it.", "Asha Verma, Verma; Google, it"),
        ("Every farmer who owns a donkey beats it.", "a donkey, it"),
        ("A bell rang. Another bell rang.", ""),
        ("Mary sleeps. He snores.", ""),
    ],
)
def test_plain_stories(linker, text, chains):
    assert written(linker(text)) == chains


def test_views(linker):
    doc = linker("Asha Verma has a dog. She feeds it and she walks it.")
    person, dog = doc.chains
    assert doc[0].chain == doc[1].chain == doc[:2].chain == doc[6].chain == person != dog
    assert (person.main, doc[10].antecedent, doc[12].antecedent) == (doc[:2], doc[:2], doc[3:5])
    assert (doc[0].antecedent, doc[2].chain, doc.sentences[1].chains) == (None, None, doc.chains)
    assert repr(dog) == "Chain('a dog', 'it', 'it')"
    assert dog.to_html().count("<mark") == 3


def test_cuts_change_nothing(linker, story):
    text = "\n\n".join([story] * (100_000 // len(story)))

    def mentions(docs):
        return {(c.id, d.offset + m.start, m.text) for d in docs for c in d.chains for m in c}

    pieces = list(linker.stream(text))
    assert len(pieces) > 2
    assert mentions(pieces) == mentions([linker(text)])
    assert {c.id for c in pieces[0].chains} & {c.id for c in pieces[1].chains}


def test_a_name_rejoins_its_chain_from_far_back(linker):
    doc = linker("Alice said that she was tired. " + "Run fast! " * 600 + "Then Alice slept.")
    assert written(doc) == "Alice, she, Alice"


def test_documents_in_one_file_keep_their_chains_apart(linker):
    docs = list(linker.pipe(["Ann fed her cat.", "Bob lost his hat."]))
    conllu, jsonl = "".join(doc.to_conllu() for doc in docs), "".join(formats.jsonl(docs))
    for joined in (sg.Doc.from_conllu(conllu), sg.Doc.from_jsonl(jsonl)):
        assert written(joined) == "Ann, her; Bob, his"


def conllu(*cells):
    return "".join(f"{i}\tw{i}\t_\t_\t_\t_\t_\t_\t_\t{x}\n" for i, x in enumerate(cells, 1))


def test_corefud_is_read_without_its_singletons():
    doc = sg.Doc.from_conllu(conllu("Entity=(e1-person(e2-time)", "Entity=e1)", "Entity=(e1-x)"))
    assert written(doc) == "w1 w2, w3"


@pytest.mark.parametrize("cell", ["Coref=(1", "Coref=1)"])
def test_unbalanced_brackets_are_refused(cell):
    with pytest.raises(FormatError, match="do not balance"):
        written(sg.Doc.from_conllu(conllu(cell)))


def test_the_command_scores_chains(syntagma, linker, tmp_path):
    (path := tmp_path / "gold.conllu").write_text(linker("Ann fed her cat.").to_conllu())
    assert syntagma("evaluate", path, "--coref").stdout.split()[-4:] == ["CoNLL", *["100.00"] * 3]


def test_score_on_gum(pipeline, data_folder):
    assert (
        pipeline.evaluate_coref(sg.read_conllu(data_folder / "ud/en_gum-dev.conllu.xz")).f1 > 0.55
    )
