import pytest

GOOD = "1\tDogs\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tbark\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n"
HEADLESS = GOOD + "# sent_id = b7\n" + GOOD.replace("\t0\t", "\t_\t")


@pytest.mark.parametrize("command", ["train", "dev", "evaluate"])
def test_a_missing_head_is_placed_before_any_work(syntagma, tmp_path, command):
    good, bad, out = tmp_path / "good.conllu", tmp_path / "bad.conllu", tmp_path / "my.parser"
    good.write_text(GOOD)
    bad.write_text(HEADLESS)
    commands = {
        "train": ["train", "dependency", bad, "-o", out],
        "dev": ["train", "dependency", good, "--dev", bad, "-o", out],
        "evaluate": ["evaluate", bad],
    }
    done = syntagma(*commands[command])
    assert done.returncode == 1
    assert "bad.conllu:6: word 2 of sentence b7 has no head" in done.stderr
    assert not [*tmp_path.glob("my.*")]


def test_a_parser_learns_from_malt_tab_and_says_when_its_tagger_is_foreign(syntagma, tmp_path):
    treebank, out = tmp_path / "toy.dp", tmp_path / "my.parser"
    treebank.write_bytes(b"Dogs\tNOUN\t2\r\nbark\tVERB\t0\r\n\r\nRun\tVERB\t0\r\n")
    assert (
        "100.00" in syntagma("train", "dependency", treebank, "--dev", treebank, "-o", out).stdout
    )
    french = b"Les enfants jouent dans le jardin depuis ce matin."
    assert "looks French" in syntagma("analyze", "--model", out, stdin=french).stderr
