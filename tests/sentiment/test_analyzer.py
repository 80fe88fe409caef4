import lzma
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

import syntagma as sg
from syntagma import sentiment
from syntagma.core.errors import ArgumentError, ArgumentTypeError, ModelError

LABELLED = {
    "positive": """
        It never fails to impress. | Not only smart but also funny. | No problems so far.
        I can't recommend this book enough. | I couldn't be happier. | It isn't bad at all.
        The start is slow, but the ending is wonderful. | Despite its flaws, I enjoyed it.
        Although the acting is weak, the story is gripping. | painfully funny | goooood
        I have never seen a better film. | 😍 | 👍🏽 | see you:) | It solved my problem.
        The film does not lack charm. | I love it too | Isn't it wonderful? | #blessed
        I Love This Phone so much | It works like a charm | A well-made film
        I wish you a happy birthday | I have never been so happy. | I don't regret buying it.
        No doubt the best pizza in town. | No problems charging it | the least annoying of them
        9 out of 10 | We will definitely be back. | The pain is gone. | It's hard not to love it.
        I was worried it would be flimsy, but it isn't. | I wish I had bought it sooner.
        If you like thrillers you will love this. | I can't say enough good things.
    """,
    "negative": """
        The plot was not good. | I don't think it's a good movie. | It fails to entertain.
        It is neither funny nor clever. | It doesn't work. | The soup was too salty. | :-(
        The cast is great, but the film is a mess. | I wish it were better. | perfectly awful
        It could have been great. | It couldn't be worse. | I can't recommend it. | 👎
        I do n't like it | I dont like it | It isn’t worth the money | far from perfect
        I wish it were cheaper. | I have never been so disappointed. | It is not the best.
        I never saw such a bad film | The least enjoyable film of the year. | not the least funny
        I give it 1.5 stars. | The charger stopped charging. | I will never shop here again.
        The zipper came off. | It looks great on paper, but it isn't. | We waited an hour.
    """,
    "neutral": """
        The meeting is on Tuesday at nine. | She lives in Great Britain. | It looks like rain.
        The train does not stop here. | See http://good.example.com/best | @awesome_guy hi
        Is it good? | If it is good, I will buy it. | 猫が好き | He read The Perfect Storm.
        Well, I went home. | She will be back at noon. | 9 out of 10 people live in cities.
    """,
}


def score(text):
    return sentiment.analyze(text).score


@pytest.mark.parametrize("label", LABELLED)
def test_labels(label):
    texts = [text.strip() for text in LABELLED[label].strip().replace("\n", "|").split("|")]
    assert [text for text in texts if sentiment.analyze(text).label != label] == []


def test_a_terminal_code_hides_no_word():
    assert [step[:2] for step in sentiment.steps("\x1b[32mGreat\x1b[0m")] == [("Great", 5)]


def test_degrees_are_in_order():
    texts = "awful", "not good", "slightly good", "not bad", "good", "very good", "very GOOD!"
    scores = [score(f"It is {text}") for text in texts]
    assert scores == sorted(set(scores))


def test_negation_ends_with_its_clause():
    found = {step.text: step.rules for step in sentiment.steps("not cheap, great. No way. Good")}
    assert (found["cheap"], found["great"], found["Good"]) == ("negated", "", "")
    assert score("not\ngood") < 0 < score("not\n\ngood")


def random_texts(count):
    rng = random.Random(0)
    words = """good bad not very but too although if wish , . ! ? the film wonderful disappointing
        GREAT Nice sooo baaad can't enough well-made :) lacks better 10/10 and painfully""".split()
    return [" ".join(rng.choices(words, k=rng.randint(0, 30))) for _ in range(count)]


def test_steps_add_up_to_the_score():
    texts = random_texts(500)
    for text, found in zip(texts, sentiment.scores(iter(texts)), strict=True):
        steps = sentiment.steps(text)
        total = sum(step.contribution for step in steps)
        assert found == score(text)
        assert found == pytest.approx(total / (total**2 + 6 + 0.06 * len(text)) ** 0.5)
        assert all(text.startswith(step.text, step.start) for step in steps)


def test_wide_strings_read_as_narrow_ones():
    """Only strings of one byte a character are read eight characters at a time."""
    for text in random_texts(500):
        assert score(text + " é") == score(text + " 猫") == score(text + " 𐐷")


def test_sentences(pipeline):
    text = "The food was superb. We sat outside. The bill was a rip-off."
    for given in text, pipeline(text):
        parts = sentiment.analyze(given).sentences
        assert [part.label for part in parts] == ["positive", "neutral", "negative"]
        assert [text[part.start : part.end] for part in parts] == sg.sent_tokenize(text)
        assert [part.score for part in parts] == pytest.approx([score(p.text) for p in parts])
        assert [[each.text for each in part.aspects] for part in parts] == [["food"], [], ["bill"]]


def test_own_entries(tmp_path):
    analyzer = sentiment.Analyzer({"sick": 3, "Blue  screen": -3, "awful": 0, "🦆": 2, "gâté": -2})
    analyzer.save(tmp_path / "own")
    texts = ["so sick", "not sick", "a blue-screen", "awful", "🦆", "GÂTÉ"]
    expected = ["positive", "negative", "negative", "neutral", "positive", "negative"]
    copies = sentiment.Analyzer.load(tmp_path / "own"), pickle.loads(pickle.dumps(analyzer))
    for each in analyzer, *copies:
        assert [each.analyze(text).label for text in texts] == expected
    assert score("so sick") < 0
    (tmp_path / "own").write_bytes((tmp_path / "own").read_bytes()[:-9])
    with pytest.raises(ModelError):
        sentiment.Analyzer.load(tmp_path / "own")


def test_every_entry_of_a_large_lexicon_is_found():
    rng = random.Random(1)
    words = {"qz" + "".join(rng.sample("abcdefghéж", rng.randint(1, 10))) for _ in range(9000)}
    lexicon = {word: rng.randint(1, 4) for word in sorted(words)}
    steps = sentiment.Analyzer(lexicon).steps(" qzq ".join(lexicon))
    assert {step.text: step.listed for step in steps} == pytest.approx(lexicon)


@pytest.mark.parametrize(
    "lexicon", [{"": 1}, {"A+": 3}, {"a, b": 1}, {"x": 9}, {"x": float("nan")}]
)
def test_bad_entries_are_named(lexicon):
    with pytest.raises(ArgumentError, match="entry '"):
        sentiment.Analyzer(lexicon)


def test_wrong_types():
    for wrong in None, b"good", ["good"], 1.5:
        with pytest.raises(ArgumentTypeError):
            sentiment.analyze(wrong)
    with pytest.raises(ArgumentTypeError, match="many texts"):
        sentiment.scores("good")
    with pytest.raises(ArgumentTypeError, match="text 1"):
        sentiment.scores(["good", float("nan")])


@pytest.mark.parametrize(
    "text", ["", " \n", "\0", "\ud800", "a" * 9999, "not " * 9999, "😍" * 9999]
)
def test_odd_text(text):
    found = sentiment.analyze(text)
    assert -1 <= found.score <= 1
    assert all(-1 <= part.score <= 1 for part in found.sentences)


def test_html_keeps_text_as_text():
    text = 'A <b>"great"</b> film & <3. Not <script>good</script>.'
    found = sentiment.analyze(text)
    for each in found, *found.sentences:
        body = ElementTree.fromstring(each._repr_html_()).find("div")
        assert "".join(body.itertext()) == each.text
        assert {child.tag for child in body} == {"span"}


def test_threads_and_pickles():
    texts = random_texts(200)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(sentiment.analyze, texts))
    assert pickle.loads(pickle.dumps(found)) == [*map(sentiment.analyze, texts)]


def test_beats_vader_on_films(data_folder):
    with lzma.open(data_folder / "classify/sst2-dev.tsv.xz", "rt", encoding="utf-8") as lines:
        labels, texts = zip(*(line.split("\t") for line in lines), strict=True)
    vader = sentiment.SentimentIntensityAnalyzer()

    def accuracy(guesses):
        return sg.metrics.accuracy(labels, ["pos" if guess else "neg" for guess in guesses])

    compounds = [vader.polarity_scores(text)["compound"] for text in texts]
    best = max(accuracy(c > 0 for c in compounds), accuracy(c >= 0 for c in compounds))
    assert accuracy(each > 0 for each in sentiment.scores(texts)) > best + 0.05


def test_a_negator_turns_opinions_of_one_sign():
    assert [step.rules for step in sentiment.steps("not good just awful")] == ["", "negated", ""]
