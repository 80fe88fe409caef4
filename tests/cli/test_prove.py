import json


def test_each_answer_has_its_status(syntagma):
    done = syntagma("prove", "-P", "P -> Q", "-Q", "--steps")
    assert (done.returncode, done.stdout.split()[0]) == (0, "valid")
    assert "negated goal" in done.stdout
    done = syntagma("prove", "--p", "--file", "-", "--format", "json", stdin=b"# Facts\r\nq\r\n")
    assert done.returncode == 3
    assert json.loads(done.stdout)["countermodel"]["valuation"] == {"q": True, "p": False}
    done = syntagma("prove", "all x.P(x)", "--method", "tableau", "--limit", "1")
    assert (done.returncode, done.stdout.split(":")[0]) == (4, "unknown")


def test_an_error_shows_its_place(syntagma, tmp_path):
    (tmp_path / "facts.fol").write_text("P\n\nP & & Q\n", "utf-16")
    done = syntagma("prove", "Q", "--file", tmp_path / "facts.fol")
    assert done.returncode == 1
    assert "facts.fol:3:5" in done.stderr
    assert "assumption 1:1:5" in syntagma("prove", "Q", "P & & Q").stderr


def test_the_name_of_the_output_chooses_the_format(syntagma, tmp_path):
    assert syntagma("prove", "-P | P", "-o", tmp_path / "proof.svg").returncode == 0
    assert (tmp_path / "proof.svg").read_text("utf-8").startswith("<svg")
    (facts := tmp_path / "facts.txt").write_text("P")
    assert "overwrite an input" in syntagma("prove", "P", "--file", facts, "-o", facts).stderr
    assert "must be above 0" in syntagma("prove", "P", "--timeout", "-1").stderr
