import fnmatch
import pickle
import random
import re

import pytest

from syntagma.chat import Chat, Eliza, eliza, reflections
from syntagma.core.errors import ArgumentError, FormatError, LimitError


@pytest.mark.parametrize("seed", [None, *range(5)])
def test_the_phrase_is_kept_and_the_reply_repeats(seed):
    one, other = Eliza(seed=seed), Eliza(seed=seed)
    replies = [one.respond("You are like my father") for _ in range(3)]
    assert all("like your father" in reply for reply in replies)
    assert len(set(replies)) == 3
    assert replies == [other.respond("you’re  like my father.") for _ in range(3)]


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("I need a holiday, but my computer is broken", "machine"),
        ("I think you hate me", "think I hate you"),
        ("I was in Paris with you", "you were in Paris with me"),
        ("I need %2 \\1", "have %2 \\1?"),
        ("", "tell me more"),
        ("你好", "tell me more"),
    ],
)
def test_replies(text, part):
    assert part in Eliza().respond(text)


def test_memory_and_steps():
    bot = Eliza()
    bot.respond("My job is dull")
    steps = dict(bot.steps("Hmm"))
    assert "your job is dull" in steps["recall"]
    assert pickle.loads(pickle.dumps(bot)).respond("Hmm") == bot.respond("Hmm") == steps["reply"]
    assert "job" not in bot.respond("Hmm")


def test_patterns_match_as_globs_do():
    rng = random.Random(0)
    for _ in range(300):
        pattern, text = (rng.choices(each, k=rng.randint(1, 5)) for each in ("ab*", "ab"))
        script = (
            f'none = ["No"]\n[keywords.k]\nwords = ["a|b"]\nrules."{" ".join(pattern)}" = ["Yes"]'
        )
        expected = fnmatch.fnmatch("".join(text), "".join(pattern))
        assert (Eliza.fromstring(script).respond(" ".join(text)) == "Yes") == expected, pattern


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ('rules."*" = ["%2"]', "do not fit"),
        ('rules."@x" = ["a"]', "no class @x"),
        ('rules."*" = ["=b"]', "no keyword 'b'"),
        ('rule."*" = ["a"]', "Did you mean rules"),
        ('rules."*" = "a"', "not a list"),
    ],
)
def test_bad_scripts(rule, message):
    with pytest.raises(FormatError, match=message):
        Eliza.fromstring(f'none = ["a"]\n[keywords.a]\n{rule}')


def test_a_huge_turn_is_refused():
    with pytest.raises(LimitError):
        Eliza().respond("my " * 10_000)


def test_chat_agrees_with_nltk():
    theirs = pytest.importorskip("nltk.chat.util")
    assert reflections == theirs.reflections
    pairs = [(r"I am (.*)", ["Why %1?"]), (r"(.*) and (.*)", ["%2, then %1."])]
    for text in ["i am Sad with MY dog", "I am you?", "You are late and I'm here?", "no"]:
        assert Chat(pairs, reflections).respond(text) == theirs.Chat(pairs, reflections).respond(
            text
        )


def test_chat_checks_its_groups():
    assert Chat([("a(b)?", ["50% of%1"])]).respond("a") == "50% of"
    with pytest.raises(ArgumentError, match="no such group"):
        Chat([("a", ["%1"])])


def test_converse(monkeypatch, capsys):
    lines = iter(["I need tea", "", "Quit", "unread"])
    monkeypatch.setattr("builtins.input", lambda _: next(lines))
    eliza.eliza_chat()
    assert [*lines] == ["unread"]
    assert "to have tea?\nGoodbye" in capsys.readouterr().out


def test_a_title_ends_no_clause():
    assert "Dr. Smith" in Eliza().respond("I need an hour with Dr. Smith")


@pytest.mark.parametrize("pattern", ["i'm (.*)", "I’m (.*)", re.compile("i'm (.*)")])
@pytest.mark.parametrize("holder", [list, dict])
def test_chat_takes_patterns_and_turns_as_people_write_them(holder, pattern):
    bot = Chat(holder([(pattern, ["So %1"])]), reflections)
    assert bot.respond(" I’m sure I’ve won") == "So sure you have won"


def test_chat_needs_pairs():
    with pytest.raises(ArgumentError, match="not a pair"):
        Chat(["hi", "yo"])


def test_what_a_user_says_is_no_jump_to_a_keyword():
    bot = Eliza.fromstring('none = ["Hm"]\n[keywords.say.rules]\n"say *" = ["%1"]')
    assert bot.respond("say =this") == "=this"
