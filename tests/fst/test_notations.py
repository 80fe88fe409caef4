import pytest

from syntagma.core.errors import ArgumentError, LimitError
from syntagma.fst import FST, RuleError, TwoLevelRules, definitions, regex

RULES = "Alphabet a b ;\nRules\n"


@pytest.mark.parametrize(
    ("read", "text", "line", "column", "cause"),
    [
        (regex, "a |\n [b c", 2, 2, "never closed"),
        (regex, "a -> b || c", 1, 12, "expected _"),
        (regex, "a -> || c _", 1, 6, "To delete, write -> 0"),
        (regex, "a b ]", 1, 5, "expected an operator"),
        (regex, 'a "b', 1, 3, "never closed"),
        (regex, "+PL", 1, 1, r"write %\+"),
        (regex, "", 1, 1, "found the end"),
        (regex, "c ~[a:b]", 1, 3, "no complement"),
        (regex, "a -> b || c:d _", 1, 1, "context cannot have pairs"),
        (regex, "a::1e999", 1, 2, "finite"),
        (regex, "[" * 5000, 1, None, "nested"),
        (FST.from_script, "define A a\ndefine B b;", 2, 1, "End it with ;"),
        (FST.from_script, "regex a;\nsystem ls", 2, 1, "not a command"),
        (FST.from_script, "define F(X) F(X);\nregex F(a);", 1, 13, "calls itself"),
        (FST.from_script, "define F(X) X;\nregex F(a, b);", 2, 7, "not 2"),
        (FST.from_script, "read lexc none.lexc", 1, 11, "none.lexc"),
        (FST.from_lexc, "LEXICON Root\n! Nuon ;\ncat Nuon ;\nLEXICON Noun\n# ;", 3, 5, "mean Noun"),
        (FST.from_lexc, "LEXICON Root\ncat #\ndog # ;", 2, 1, "should end with"),
        (FST.from_lexc, "LEXICON Root\n< a [ > # ;", 2, None, "expected"),
        (FST.from_lexc, 'LEXICON Root\na # "weight: x" ;', 2, 6, "weight"),
        (FST.from_lexc, "cat # ;", 1, 1, "LEXICON Root"),
        (FST.from_att, "0\t1\ta\tb\n1\t2\ta\tb\theavy", 2, 9, "weight"),
        (FST.from_att, "0 1 a b\nend", 2, 1, "neither"),
        (TwoLevelRules.fromstring, RULES + '"r" a:b -> a _ ;', 3, 10, "%>"),
        (TwoLevelRules.fromstring, RULES + '"r" a:b => a b ;', 3, 16, "expected _"),
        (TwoLevelRules.fromstring, RULES + "a:b => a _ ;", 3, 1, "name"),
        (TwoLevelRules.fromstring, RULES + '"r" a:b => Vowel: _ ;', 3, 12, "no pair matches"),
    ],
    ids=lambda value: str(value)[:20] if isinstance(value, str | int) else "",
)
def test_errors_have_a_place(read, text, line, column, cause):
    with pytest.raises(RuleError, match=cause) as caught:
        read(text)
    assert caught.value.line == line
    assert column in (None, caught.value.column)


def test_explosions_stop():
    with pytest.raises(LimitError, match=r"<string>:1:1: determinisation passed .* states"):
        regex("[a | b]* a [a | b]^40")
    with pytest.raises(LimitError, match="copies"):
        regex("a^99999999999")
    with pytest.raises(LimitError, match="same labels and different weights"):
        regex("[a::1]* b | [a::2]* c").determinize()
    with pytest.raises(LimitError, match="apply it to a lexicon"):
        regex("_eq(%< a* %> %< a* %>, %<, %>)")
    with pytest.raises(LimitError, match="infinitely many"):
        regex("a*").words()
    with pytest.raises(ArgumentError, match="negative"):
        regex("[a::-1]*").shortest_path()


def test_scripts(tmp_path):
    script = """
    def Twice(X) X X ;   # A function.
    read regex a -> b ;
    define First
    define Second
        b -> Twice(c) ;
    echo it's "done"
    clear stack
    push Second
    push First
    compose net
    save stack out.bin
    """
    assert FST.from_script(script).generate("a") == ["cc"]
    assert list(definitions(script)) == ["First", "Second"]
    (tmp_path / "words.txt").write_text("cat\n\nnaïve\n", "utf-8")
    (tmp_path / "first.xfst").write_text('define W @txt"words.txt";')
    (tmp_path / "main").write_text("source first.xfst\nregex W 0:s;")
    assert FST.read(tmp_path / "main").words() == ["cats", "naïves"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(encoding, tmp_path):
    text = '! Café words\r\nLEXICON Root\r\ncafé:thé # "weight: 2" ;\r\nEND\r\nnotes'
    (tmp_path / "words.txt").write_bytes(text.encode(encoding))
    assert FST.read(tmp_path / "words.txt").weighted_pairs() == [("café", "thé", 2)]


def test_keywords_can_be_words_in_a_lexicon():
    text = (
        "LEXICON Root\nEND # ;\nDefinitions # ;\nLexicon # ;\nENDS # ;\nEnd ;\nLEXICON End\nx # ;"
    )
    assert FST.from_lexc(text).words() == ["Definitions", "END", "ENDS", "Lexicon", "x"]


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (FST.from_script, "regex a -> 0 || _ #;", "edge of the word"),
        (regex, "a -> 0 || _ #", "edge of the word"),
        (regex, "a -> 0 || # _ b", "edge of the word"),
        (regex, "cat “+N”:0", "curly"),
        (regex, "a –> b", "has a dash"),
        (regex, '@bin"saved.bin"', "only a list of words"),
        (FST.from_lexc, "LEXICON Root\nN\nV ;\nLEXICON N\na #;\nLEXICON V\nb #;", "whole entry"),
        (FST.from_lexc, "LEXICON Root\n#nouns\nN ;\nLEXICON N\na #;", "whole entry"),
    ],
)
def test_slips_that_would_compile_to_something_else(read, text, cause):
    with pytest.raises(RuleError, match=cause):
        read(text)


def test_what_only_looks_like_a_slip():
    assert regex("#\n[“ | ” | –] # quotes; a dash\n#\n; #").words() == ["–", "“", "”"]
    assert FST.from_lexc("LEXICON N\ns #;\nLEXICON ROOT\ncat\n  N ;").words() == ["cats"]


def test_commands_of_course_scripts(tmp_path):
    (tmp_path / "list").write_text("c a t +PL\nc a t s\n\ng o +V\ng o\n\n%0 0 x\n")
    (tmp_path / "main").write_text(
        "read spaced-text list\nname net nouns\napply up\ncats\ngo\nEND;\nshow variables\n"
        "substitute symbol z for s\ncompact sigma"
    )
    machine = FST.read(tmp_path / "main")
    assert machine.pairs() == [("0x", "0x"), ("cat+PL", "catz"), ("go+V", "go")]
    (tmp_path / "main").write_text('regex @stxt"list";')
    assert FST.read(tmp_path / "main").analyze("cats") == ["cat+PL"]
    assert FST.from_script("regex a;\nregex b;\ncrossproduct net").pairs() == [("b", "a")]


def test_a_script_pasted_from_a_web_page():
    script = "define V a | e ;\nread regex V -> 0 ;".replace(" ", "\xa0")
    assert FST.from_script(script).generate("beat") == ["bt"]
