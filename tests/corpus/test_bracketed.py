import lzma
import re

import pytest

import syntagma as sg
from syntagma.core.errors import FormatError
from syntagma.corpus import read_bracketed, read_trees

LINES = [f"(S (NP (NN café{n})) (VP (VBZ is) (ADJP (JJ open))))" for n in range(8)]
TREES = [*map(sg.Tree.fromstring, LINES)]
LAYOUTS = {
    "lines": lambda n, line: f"{line}\n",
    "penn": lambda n, line: "( " + line.replace(" (", "\n    (") + " )\n\n",
    "unindented": lambda n, line: line.replace(" (", "\n(") + "\n",
    "indented": lambda n, line: f"  {line}  \n",
    "comments": lambda n, line: f"# sent_id = s{n}\n# text = :-(\n{line}\n",
    "ids": lambda n, line: f"s{n}\t{line}\n",
    "markup": lambda n, line: f"<S ID={n}>\n({line})\n</S>\n",
}


def written(path, layout, lines=LINES):
    path.write_text("".join(LAYOUTS[layout](*each) for each in enumerate(lines, 1)), "utf-8")
    return path


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_and_encodings_read_alike(layout, tmp_path):
    text = written(tmp_path / "a.mrg", layout).read_text("utf-8")
    (tmp_path / "b.mrg").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    (tmp_path / "c.mrg.xz").write_bytes(
        lzma.compress(f"Trees (part 1)\n{text}".encode("utf-8-sig"))
    )
    (tmp_path / "README.txt").write_text("An example:\n(NP (NN tea))\n")
    assert read_trees(tmp_path) == TREES * 3


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("at", [0, 2, 7])
def test_unbalanced_brackets_are_placed(layout, at, tmp_path):
    for line, cause in (LINES[at][:-1], "leaves 1 bracket open"), (LINES[at] + ")", "closes 1"):
        path = written(tmp_path / "a.mrg", layout, [*LINES[:at], line, *LINES[at + 1 :]])
        with pytest.raises(FormatError) as caught:
            read_trees(path)
        name = f", with id s{at + 1}," if layout in ("comments", "ids") else ""
        assert re.search(rf"a\.mrg:\d+:\d+: tree {at + 1}{name} {cause}", str(caught.value))
        size = LAYOUTS[layout](0, LINES[0]).count("\n")
        assert at * size < caught.value.line <= (at + 1) * size


def test_two_mistakes_do_not_cancel(tmp_path):
    for line, others in (f"(ROOT {LINES[0]})", 0), (LINES[0], 30):
        lines = [line[:-1], line + ")", *[line] * others]
        with pytest.raises(FormatError, match=":1:1: tree 1 leaves"):
            read_trees(written(tmp_path / "a", "lines", lines))


def test_words_that_look_like_notation(tmp_path):
    lines = ["(S (-LRB- () (X a) (-RRB- )))", "(S (P () (X a) (P )))", r"(S (X \) (# #))"]
    trees = read_trees(written(tmp_path / "a", "lines", [*lines, r"(S (P \() (P \)))"]))
    assert ["".join(tree.leaves()) for tree in trees] == ["(a)", "(a)", "\\#", "()"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        f"(NP (N tea))\n{'is a phrase ' * 20}",
        "Plain text.\n(An aside.)\n",
        "1\tHi\t_\n2\t(\t_\n",
    ],
)
def test_other_files_are_refused(text, tmp_path):
    (tmp_path / "a").write_text(text)
    with pytest.raises(FormatError):
        read_trees(tmp_path / "a")


def test_partly_bracketed_text(tmp_path):
    (path := tmp_path / "a").write_text("(the (big dog)) barks\n\nit runs\n")
    assert read_bracketed(path) == [[["the", ["big", "dog"]], "barks"], ["it", "runs"]]
    for text in "a\n\n(b c", "a\n\nb) (c":
        path.write_text(text)
        with pytest.raises(FormatError, match="a:3:1: the brackets of sentence 2"):
            read_bracketed(path)
