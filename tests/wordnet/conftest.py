import pytest

# Each synset: its type, lexicographer file, lemmas, pointers (symbol, synset, ends) and gloss.
TINY = {
    "noun": [
        ("n", 3, ["thing"], [("~", "n", 1), ("~", "n", 2)], "all that there is"),
        ("n", 5, ["bird"], [("@", "n", 0), ("~", "n", 3)], 'it flies; "a bird sang"- A. Poet'),
        ("n", 6, ["machine", "crane"], [("@", "n", 0)], "it lifts <b>loads</b> & more"),
        ("n", 5, ["crane", "Goose"], [("@", "n", 1)], 'a tall bird, as in "a crane"'),
    ],
    "verb": [  # Each is a kind of the other, as two verbs of Princeton's own release are.
        ("v", 35, ["hold"], [("@", "v", 1), ("~", "v", 1)], "keep"),
        ("v", 35, ["grip"], [("@", "v", 0), ("~", "v", 0)], "keep firmly"),
    ],
    "adj": [
        ("a", 0, ["tall(a)"], [("&", "a", 1)], "high"),
        ("s", 0, ["lanky"], [("&", "a", 0)], "tall and thin"),
    ],
    "adv": [("r", 2, ["aloft"], [], "up high")],
}


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    """A folder with an invented WordNet, and an empty cache beside it."""
    monkeypatch.setenv("SYNTAGMA_CACHE", str(tmp_path / "cache"))
    folder = tmp_path / "dict"
    folder.mkdir()
    for name, synsets in TINY.items():
        lines, index = ["  1 WordNet 9.9 Copyright nobody"], {}
        for number, (kind, lexname, lemmas, pointers, gloss) in enumerate(synsets):
            fields = [f"{number + 1:08} {lexname:02} {kind} {len(lemmas):02x}"]
            fields += [f"{lemma} 0" for lemma in lemmas] + [f"{len(pointers):03}"]
            fields += [f"{symbol} {to + 1:08} {part} 0000" for symbol, part, to in pointers]
            lines.append(" ".join([*fields, "01 + 08 00" * (kind == "v"), "|", gloss]))
            for lemma in lemmas:
                index.setdefault(lemma.lower().removesuffix("(a)"), []).append(f"{number + 1:08}")
        (folder / f"data.{name}").write_text("\n".join(lines) + "\n")
        entries = (f"{w} x {len(own)} 0 {len(own)} 0 {' '.join(own)}\n" for w, own in index.items())
        (folder / f"index.{name}").write_text("".join(entries))
        (folder / f"{name}.exc").write_text({"noun": "geese goose\n"}.get(name, ""))
    return folder
