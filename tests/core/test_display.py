import sys
from types import SimpleNamespace

import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import syntagma as sg
from syntagma.util import show

TREE = sg.Tree.fromstring("(S (N Dogs) (V bark))")
BOX = sg.sem.DrtExpression.fromstring("([x],[dog(x)])")
FORMULA = sg.Expression.fromstring("dog(rex)")


@pytest.mark.parametrize("shell", [None, SimpleNamespace()], ids=["script", "terminal"])
def test_outside_a_notebook_all_is_printed(shell, monkeypatch, capsys):
    axes = Figure().subplots()
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))
    show("Words", TREE, BOX, FORMULA, sg.Tree, axes)
    parts = ["Words", TREE.to_text(unicodelines=True), BOX.pretty_format().rstrip(), "dog(rex)"]
    parts += [str(sg.Tree), "(A notebook shows a plot here.)"]
    assert capsys.readouterr().out == "\n".join(parts) + "\n\n"


def test_a_notebook_displays_what_has_a_picture(monkeypatch, capsys):
    axes, shown = pyplot.figure().subplots(), []
    shell = SimpleNamespace(kernel=object())
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))
    monkeypatch.setitem(sys.modules, "IPython.display", SimpleNamespace(display=shown.append))
    show("Words", TREE, BOX, FORMULA, axes)
    assert shown == [TREE, BOX, axes.figure]
    assert capsys.readouterr().out == "Words\ndog(rex)\n"
    assert not pyplot.fignum_exists(axes.figure.number)


def test_text_in_columns_names_its_font():
    failure = sg.ChartParser(sg.CFG.fromstring("S -> 'a' 'b'")).explain(["a", "<i>"])
    for thing in [failure, sg.FeatStruct("[A='<i>']"), sg.prove("P", method="tableau")]:
        assert "monospace" in thing._repr_html_().partition(">")[0]
        assert "<i>" not in thing._repr_html_()
